#include "support/suite.h"

namespace tercet::testing {
namespace {

KernelModule load_faults(const Device& device) { return device.load(data_path("kernels/faults.cl")); }

KernelFaultError next_fault(const Device& device) {
  try {
    device.synchronize();
  } catch (const KernelFaultError& error) {
    return error;
  }
  throw std::logic_error("no kernel had a fault");
}

TEST(Emulator, AFaultNamesTheLineTheThreadAndTheElement) {
  const auto device = Device::open("emulator");
  const auto in = device.allocate<float>(64);
  load_faults(device).launch("shift", Grid::blocks(2).threads(32), in, device.allocate<float>(64));
  const KernelFaultError error = next_fault(device);
  const KernelFault& fault = error.fault();
  EXPECT_EQ(fault.kind, FaultKind::out_of_bounds_read);
  EXPECT_EQ(fault.kernel, "shift");
  EXPECT_TRUE(fault.file.ends_with("faults.cl"));
  EXPECT_EQ(fault.line, 5);
  EXPECT_EQ(fault.block, (Dim3{1, 0, 0}));
  EXPECT_EQ(fault.thread, (Dim3{31, 0, 0}));
  EXPECT_EQ(fault.parameter, "in");
  EXPECT_EQ(fault.index, 64);
  EXPECT_EQ(fault.length, 64);
  EXPECT_RAISES(KernelFaultError, "faults.cl:5: thread (31, 0, 0) of block (1, 0, 0) reads in[64]",
                throw KernelFaultError(error));
}

TEST(Emulator, AWriteOutsideAViewIsStoppedAndTheDeviceGoesOn) {
  const auto device = Device::open("emulator");
  const KernelModule module = load_faults(device);
  const auto x = device.allocate<int>(4);
  module.launch("mark", Grid::items(1), x.slice(1, 2), -1);
  const KernelFault fault = next_fault(device).fault();
  EXPECT_EQ(fault.kind, FaultKind::out_of_bounds_write);
  EXPECT_EQ(fault.index, -1);
  EXPECT_EQ(fault.length, 2);
  module.launch("mark", Grid::items(1), x.slice(1, 2), 1);
  EXPECT_EQ(x.download(), (Ints{0, 0, 1, 0}));
}

TEST(Emulator, ANullPointerIsAFault) {
  const auto device = Device::open("emulator");
  load_faults(device).launch("mark", Grid::items(1), nullptr, 0);
  EXPECT_EQ(next_fault(device).fault().kind, FaultKind::null_pointer);
}

TEST(Emulator, DivisionByZeroIsAFault) {
  const auto device = Device::open("emulator");
  load_faults(device).launch("divide", Grid::items(2), device.upload(Ints{7, 8}), 0);
  const KernelFault fault = next_fault(device).fault();
  EXPECT_EQ(fault.kind, FaultKind::division_by_zero);
  EXPECT_EQ(fault.line, 10);
}

TEST(Emulator, ADivergentBarrierNamesBothLines) {
  const auto device = Device::open("emulator");
  load_faults(device).launch("diverge", Grid::blocks(1).threads(4), device.allocate<int>(4));
  const KernelFault fault = next_fault(device).fault();
  EXPECT_EQ(fault.kind, FaultKind::barrier_divergence);
  EXPECT_EQ(fault.line, 14);
  EXPECT_EQ(fault.other_line, 17);
}

TEST(Emulator, AnEndlessKernelMeetsTheTimeLimit) {
  const auto device = Device::open("emulator", {.kernel_time_limit = std::chrono::milliseconds(50)});
  load_faults(device).launch("spin", Grid::items(1), device.allocate<int>(1));
  const KernelFault fault = next_fault(device).fault();
  EXPECT_EQ(fault.kind, FaultKind::timeout);
  EXPECT_EQ(fault.line, 21);
}

TEST(Emulator, AFailedAssertionIsQuoted) {
  const auto device = Device::open("emulator");
  load_faults(device).launch("require_positive", Grid::items(3), device.upload(Ints{1, 0, 1}));
  EXPECT_RAISES(KernelFaultError, "faults.cl:24: thread (1, 0, 0) of block (0, 0, 0) finds `x[get_global_id(0)] > 0`",
                device.synchronize());
}

TEST(Emulator, OutputCanBeCaptured) {
  const auto device = Device::open("emulator", {.capture_output = true});
  load_faults(device).launch("greet", Grid::items(2), 0.5f);
  EXPECT_EQ(device.take_output(), "item 0: 0.50\nitem 1: 0.50\n");
  EXPECT_EQ(device.take_output(), "");
}

TEST(Emulator, StrictModeNamesBothLinesOfARace) {
  const auto device = Device::open("emulator:strict");
  const KernelModule module = load_faults(device);
  const auto x = device.upload(counting<int>(64));
  module.launch("reverse", Grid::blocks(1).threads(64), x, 1);
  EXPECT_EQ(x.download().front(), 63);

  module.launch("keep_last", Grid::blocks(2).threads(1), x);
  const KernelFault fault = next_fault(device).fault();
  EXPECT_EQ(fault.kind, FaultKind::data_race);
  EXPECT_EQ(fault.line, 34);
  EXPECT_EQ(fault.other_line, 34);
  EXPECT_EQ(fault.block, (Dim3{1, 0, 0}));
}

TEST(Emulator, StrictModeFindsAMissingBarrier) {
  const auto device = Device::open("emulator:strict");
  load_faults(device).launch("reverse", Grid::blocks(1).threads(64), device.upload(counting<int>(64)), 0);
  const KernelFault fault = next_fault(device).fault();
  EXPECT_EQ(fault.kind, FaultKind::data_race);
  EXPECT_EQ(fault.parameter, "tile");
  EXPECT_EQ(fault.line, 29);
  EXPECT_EQ(fault.other_line, 31);
}

TEST(Emulator, StrictModeFindsAnUninitialisedRead) {
  const auto device = Device::open("emulator:strict");
  const auto in = device.allocate_uninitialized<float>(8);
  in.slice(0, 4).fill(1);
  load_faults(device).launch("shift", Grid::items(7), in, device.allocate<float>(7));
  const KernelFault fault = next_fault(device).fault();
  EXPECT_EQ(fault.kind, FaultKind::uninitialized_read);
  EXPECT_EQ(fault.index, 4);
}

TEST(Emulator, StrictModeFindsAMissingEvent) {
  const auto device = Device::open("emulator:strict");
  const KernelModule module = load_faults(device);
  const Stream first = device.create_stream();
  const Stream second = device.create_stream();
  const auto x = device.allocate<int>(4);
  x.fill(8, first);
  second.wait(first.record());
  module.launch(second, "divide", Grid::items(4), x, 2);
  EXPECT_EQ(x.download(second), (Ints{4, 4, 4, 4}));

  x.fill(8, first);
  module.launch(second, "divide", Grid::items(4), x, 2);
  const KernelFaultError error = next_fault(device);
  EXPECT_EQ(error.fault().kind, FaultKind::stream_race);
  EXPECT_RAISES(KernelFaultError, "kernel divide", throw KernelFaultError(error));
  EXPECT_RAISES(KernelFaultError, "a fill", throw KernelFaultError(error));
}

}  // namespace
}  // namespace tercet::testing
