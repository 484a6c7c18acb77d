#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(Recordings);

TEST_P(Recordings, RunOnlyWhenReplayed) {
  const KernelModule module = load("basics.cl");
  const auto x = gpu().upload(Ints{1, 2});
  const Recording recording = gpu().record([&](const Stream& stream) {
    for (int amount = 1; amount <= 3; ++amount) module.launch(stream, "add", Grid::over(x), x, amount);
    module.launch(stream, "twice", Grid::over(x), x);
  });
  EXPECT_EQ(x.download(), (Ints{1, 2}));
  recording.replay();
  recording.replay();
  EXPECT_EQ(x.download(), (Ints{40, 44}));
}

TEST_P(Recordings, HoldCopiesFillsFftsAndBlas) {
  const FftPlan plan = gpu().plan_fft(FftSpec::real(Precision::single, 4));
  const auto input = gpu().allocate<float>(3);
  const auto x = gpu().allocate<float>(5).slice(1, 4);
  const auto spectrum = gpu().allocate<ComplexF>(3);
  const auto peak = gpu().allocate<std::int64_t>(1);
  const Recording recording = gpu().record([&](const Stream& stream) {
    x.fill(1, stream);
    input.copy_to(x, stream);
    plan.forward(x, spectrum, stream);
    plan.inverse(spectrum, x, stream);
    gpu().blas().iamax_into(x, peak, {}, stream);
  });
  for (const int place : {2, 0}) {
    Floats values = {1, 1, 1};
    values[place] = -5;
    input.copy_from(values);
    recording.replay();
    EXPECT_EQ(peak.download()[0], place + 1);
    EXPECT_EQ(x.download()[place], -20);
  }
}

TEST_P(Recordings, KeepWhatTheyUseAlive) {
  const KernelModule module = load("basics.cl");
  const auto x = gpu().upload(Floats{1, 2});
  const auto y = gpu().allocate<float>(2);
  const Recording recording =
      gpu().record([&](const Stream& stream) { module.launch(stream, "saxpy", Grid::over(y), y, x, 2); });
  x.close();
  module.close();
  gpu().synchronize();
  const auto other = gpu().upload(Floats{9, 9});
  const Stream stream = gpu().create_stream();
  recording.replay(stream);
  recording.close();
  EXPECT_EQ(y.download(stream), (Floats{2, 4}));
  EXPECT_CLOSED(recording.replay());
  EXPECT_EQ(gpu().memory_usage().in_use_bytes, y.size_in_bytes() + other.size_in_bytes());
}

TEST_P(Recordings, RefuseWhatInvolvesTheHost) {
  const auto x = gpu().upload(Floats{1});
  const Recording recording = gpu().record([&](const Stream& stream) {
    EXPECT_REFUSED("cannot be recorded", x.download(stream));
    EXPECT_REFUSED("cannot be recorded", x.copy_from(Floats{2}, stream));
    EXPECT_REFUSED("cannot be recorded", gpu().blas().iamax(x, stream));
    EXPECT_REFUSED("cannot be recorded", stream.synchronize());
    x.fill(3, stream);
  });
  recording.replay();
  EXPECT_EQ(x.download(), Floats{3});
}

TEST_P(Recordings, EachLaunchSeesAllOfTheOneBefore) {
  constexpr int count = 10000;
  const KernelModule module = gpu().compile(R"(
      kernel void shift(global int* restrict to, global const int* restrict from, int by) {
        to[get_global_id(0)] = from[(get_global_id(0) + by) % get_global_size(0)] + 1;
      })");
  const auto x = gpu().upload(counting<int>(count));
  const auto y = gpu().allocate<int>(count);
  const Recording recording = gpu().record([&](const Stream& stream) {
    for (int i = 0; i < 10; ++i) {
      module.launch(stream, "shift", Grid::over(x), y, x, 3000);
      module.launch(stream, "shift", Grid::over(x), x, y, 4000);
    }
  });
  for (int i = 0; i < 5; ++i) recording.replay();
  EXPECT_TRUE(x.download() == counting<int>(count, 100));
}

TEST_P(Recordings, MayBeEmpty) {
  const auto x = gpu().upload(Ints{1});
  gpu().record([](const Stream&) {}).replay();
  EXPECT_EQ(x.download(), Ints{1});
}

}  // namespace
}  // namespace tercet::testing
