#include <algorithm>

#include "support/dft.h"
#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(Pipelines);

auto add_one(const KernelModule& module) {
  return [module](const Chunk& chunk) {
    chunk.input.copy_to(chunk.output, chunk.stream);
    module.launch(chunk.stream, "add", Grid::items(chunk.output.size()), chunk.output, 1);
  };
}

TEST_P(Pipelines, RunTheUsersStepsOnEveryChunk) {
  const Ints input = counting<int>(3 * 1001);
  Ints output(input.size());
  std::vector<std::int64_t> reports;
  const auto report = [&](std::int64_t done, std::int64_t total) {
    EXPECT_EQ(total, 1001);
    reports.push_back(done);
    return true;
  };
  EXPECT_TRUE(gpu()
                  .pipeline(PipelineSpec::of<int>(3).chunk(100))
                  .run(HostInput(input), HostOutput(output), add_one(load("basics.cl")), report));
  EXPECT_EQ(output, counting<int>(3 * 1001, 1));
  EXPECT_TRUE(std::ranges::is_sorted(reports));
  EXPECT_GT(reports.size(), 5U);
  EXPECT_EQ(reports.back(), 1001);
}

TEST_P(Pipelines, TakeTenTimesTheDevicesMemory) {
  const Device small = Device::open(GetParam(), {.memory_limit = 1 << 20});
  Ints values = counting<int>(10 << 18);
  small.pipeline(PipelineSpec::of<int>())
      .run(HostInput(values), HostOutput(values), add_one(small.load(data_path("kernels/basics.cl"))));
  EXPECT_TRUE(values == counting<int>(10 << 18, 1));
  EXPECT_EQ(small.memory_usage().in_use_bytes, 0);
  EXPECT_LE(small.memory_usage().reserved_bytes, 1 << 20);
}

TEST_P(Pipelines, CanBeCancelled) {
  const Ints input = counting<int>(1000);
  Ints output(1000, -1);
  std::int64_t finished = 0;
  const auto stop = [&](std::int64_t done, std::int64_t) { return (finished = done) < 200; };
  EXPECT_FALSE(gpu()
                   .pipeline(PipelineSpec::of<int>().chunk(100))
                   .run(HostInput(input), HostOutput(output), add_one(load("basics.cl")), stop));
  EXPECT_EQ(Ints(output.begin(), output.begin() + finished), counting<int>(finished, 1));
  EXPECT_EQ(output.back(), -1);
}

TEST_P(Pipelines, AFailedStepReachesTheCaller) {
  Ints values(1000);
  const auto fail = [](const Chunk& chunk) {
    if (chunk.first_item == 500) throw std::range_error("chunk five");
    chunk.input.copy_to(chunk.output, chunk.stream);
  };
  EXPECT_RAISES(std::range_error, "chunk five",
                gpu().pipeline(PipelineSpec::of<int>().chunk(100)).run(HostInput(values), HostOutput(values), fail));
  gpu().synchronize();
  EXPECT_EQ(gpu().memory_usage().in_use_bytes, 0);
}

TEST_P(Pipelines, ArraysThatDoNotFitAreRefused) {
  Ints ten(10);
  Ints nine(9);
  const auto steps = add_one(load("basics.cl"));
  EXPECT_REFUSED("whole items", gpu().pipeline(PipelineSpec::of<int>(3)).run(HostInput(ten), HostOutput(ten), steps));
  EXPECT_REFUSED("too few", gpu().pipeline(PipelineSpec::of<int>()).run(HostInput(ten), HostOutput(nine), steps));
}

TEST_P(Pipelines, AnFftRunsFromArrayToArray) {
  const Device small = Device::open(GetParam(), {.memory_limit = 64 << 10});
  const FftPlan plan = small.plan_fft(FftSpec::real(Precision::single, 16).batch(10001));
  const Floats signal = noise<float>(16 * 10001);
  std::vector<ComplexF> spectrum(9 * 10001);
  plan.forward(signal, spectrum);
  EXPECT_LE(relative_error(spectrum, half_spectrum(direct_dft(signal, Shape(16).lengths(), -1), 16)), single_tolerance);

  Floats back(signal.size());
  plan.inverse(spectrum, back);
  for (float& value : back) value /= 16;
  EXPECT_LE(relative_error(back, signal), single_tolerance);
  EXPECT_REFUSED("too few", plan.forward(signal, std::vector<ComplexF>(9)));
}

TERCET_DEVICE_SUITE(Groups);

TEST_P(Groups, RunEveryBlockOnceAcrossBackends) {
  const DeviceGroup group({gpu(), Device::open("emulator:fast")});
  std::vector<KernelModule> modules;
  for (const Device& device : group.devices()) modules.push_back(device.load(data_path("kernels/basics.cl")));
  Ints results(40);
  group.run_blocks(40, [&](int index, std::int64_t block) {
    const auto x = group.devices()[index].upload(Ints{static_cast<int>(block)});
    modules[index].launch("add", Grid::items(1), x, 1);
    results[block] += x.download()[0];
  });
  EXPECT_EQ(results, counting<int>(40, 1));
}

TEST_P(Groups, OneFailureStopsTheRest) {
  const DeviceGroup group = DeviceGroup::open("emulator," + GetParam());
  EXPECT_GE(group.devices().size(), 2U);
  EXPECT_RAISES(std::range_error, "block three", group.run_blocks(std::int64_t{1} << 60, [](int, std::int64_t block) {
    if (block == 3) throw std::range_error("block three");
  }));
}

}  // namespace
}  // namespace tercet::testing
