#include <algorithm>
#include <fstream>
#include <set>

#include "emulator/snippets.h"
#include "emulator/workloads.h"

namespace tercet::testing {
namespace {

std::vector<Workload> all_workloads() {
  std::vector<Workload> all(opencl_workloads().begin(), opencl_workloads().end());
  all.insert(all.end(), cuda_workloads().begin(), cuda_workloads().end());
  return all;
}

std::string path_of(const Workload& workload) { return data_path(std::string("emulator/kernels/") + workload.file); }

void run(const Workload& workload, const Device& gpu, const CompileOptions& options = {}) {
  workload.run(gpu, gpu.load(path_of(workload), options));
}

KernelFaultError planted_fault(const Workload& workload, const Device& gpu) {
  try {
    run(workload, gpu, CompileOptions().define("PLANTED"));
  } catch (const KernelFaultError& error) {
    return error;
  }
  throw std::logic_error("the planted bug was not found");
}

void expect_found(const Workload& workload, const std::string& selector) {
  DeviceOptions options;
  if (workload.bug == FaultKind::timeout) options.kernel_time_limit = std::chrono::milliseconds(100);
  const auto gpu = Device::open(selector, options);
  const KernelFaultError error = planted_fault(workload, gpu);
  SCOPED_TRACE(selector + ": " + error.what());
  const KernelFault& fault = error.fault();
  EXPECT_EQ(fault.kind, workload.bug);
  EXPECT_EQ(fault.file, path_of(workload));
  EXPECT_EQ(fault.parameter, workload.parameter);
  const auto line = [&](const char* word) { return marked_line(std::ifstream(path_of(workload)), word); };
  // Which of a pair comes first depends on the data.
  EXPECT_EQ((std::set{fault.line, fault.other_line}), (std::set{line("fault"), line("other")}));
  EXPECT_EQ(gpu.upload(Ints{1, 2}).download(), (Ints{1, 2}));
}

std::string label(const Workload& workload) {
  const std::string file = workload.file;
  return file.substr(0, file.find('.'));
}

class Workloads : public ::testing::TestWithParam<Workload> {};
INSTANTIATE_TEST_SUITE_P(, Workloads, ::testing::ValuesIn(all_workloads()),
                         [](const auto& info) { return label(info.param); });

TEST_P(Workloads, ThePlantedBugIsFoundAtItsLine) {
  expect_found(GetParam(), "emulator:strict");
  const FaultKind bug = GetParam().bug;
  if (bug == FaultKind::data_race || bug == FaultKind::uninitialized_read) {
    const auto report = [] { return std::string(planted_fault(GetParam(), Device::open("emulator:strict")).what()); };
    EXPECT_EQ(report(), report());
  } else {
    expect_found(GetParam(), "emulator");
  }
}

TEST_P(Workloads, TheMendedKernelIsRightInEveryMode) {
  for (const char* mode : {"emulator", "emulator:strict", "emulator:fast"}) {
    SCOPED_TRACE(mode);
    run(GetParam(), Device::open(mode));
  }
}

TEST_P(Workloads, TheMendedKernelIsRightOnOlderProcessors) {
  for (const int lanes : {1, 4, 8}) {
    SCOPED_TRACE(lanes);
    run(GetParam(), Device::open("emulator"), CompileOptions().define("TERCET_EMULATOR_LANES", lanes));
  }
}

/// The same references on the other devices show that the emulator agrees with them.
class OtherDevices : public DeviceTest {};
INSTANTIATE_TEST_SUITE_P(, OtherDevices, ::testing::Values("opencl", "cuda"), device_label);

TEST_P(OtherDevices, GiveTheSameResults) {
  const std::vector<Workload> all = all_workloads();
  for (const Workload& workload : is(Backend::cuda) ? std::span(all) : opencl_workloads()) {
    SCOPED_TRACE(workload.file);
    run(workload, gpu());
  }
}

}  // namespace
}  // namespace tercet::testing
