#include <array>
#include <functional>

#include "emulator/snippets.h"

// What `emulator:strict` adds between streams.

namespace tercet::testing {
namespace {

class StreamRaces : public BothLanguages {
 protected:
  struct Step {
    const char* name;
    bool writes;
    std::function<void(const Stream&)> queue;
  };

  void launch(const std::string& body, const Stream& stream, int n = 0) const {
    compile(gpu, {.body = body}).launch(stream, "k", Grid::blocks(1).threads(32), x, n);
  }

  std::vector<Step> steps() const {
    const auto spare = [this] { return gpu.allocate<int>(64); };
    const FftPlan plan = gpu.plan_fft(FftSpec::complex(Precision::single, 32));
    return {{"kernel k", true, [this](const Stream& on) { launch("x[t] = t + 1;", on); }},
            {"kernel k", false, [this](const Stream& on) { launch("assert(x[t] != -5);", on); }},
            {"a fill", true, [this](const Stream& on) { x.fill(1, on); }},
            {"an upload", true, [this](const Stream& on) { x.copy_from(Ints(64), on); }},
            {"a copy", true, [=, this](const Stream& on) { spare().copy_to(x, on); }},
            {"a copy", false, [=, this](const Stream& on) { x.copy_to(spare(), on); }},
            {"an FFT", true,
             [=, this](const Stream& on) { plan.forward(spare().cast<ComplexF>(), x.cast<ComplexF>(), on); }}};
  }

  std::string report() const {
    try {
      gpu.synchronize();
    } catch (const KernelFaultError& error) {
      EXPECT_EQ(error.fault().kind, FaultKind::stream_race);
      return error.what();
    }
    return "";
  }

  const Device gpu = Device::open("emulator:strict");
  const Stream first = gpu.create_stream();
  const Stream second = gpu.create_stream();
  const Buffer<int> x = gpu.allocate<int>(64);
};

INSTANTIATE_TEST_SUITE_P(, StreamRaces, ::testing::Values(Language::opencl, Language::cuda),
                         ::testing::PrintToStringParamName());

TEST_P(StreamRaces, TwoOperationsRaceIfOneWritesAndNoEventIsBetween) {
  // Each stream has a plan of its own, since a shared one takes turns.
  for (const Step& earlier : steps()) {
    for (const Step& later : steps()) {
      SCOPED_TRACE(std::string(earlier.name) + ", then " + later.name);
      earlier.queue(first);
      later.queue(second);
      const std::string message = report();
      if (earlier.writes || later.writes) {
        EXPECT_TRUE(message.starts_with(std::string("stream race: ") + later.name)) << message;
        EXPECT_NE(message.find(std::string("which ") + earlier.name), std::string::npos) << message;
      } else {
        EXPECT_EQ(message, "");
      }

      earlier.queue(first);
      second.wait(first.record());
      later.queue(second);
      EXPECT_EQ(report(), "");
    }
  }
}

TEST_P(StreamRaces, OnlyTheBytesThatAKernelTouchesCount) {
  launch("x[2 * t + n] = 1;", first, 0);
  launch("x[2 * t + n] = 1;", second, 1);
  EXPECT_EQ(report(), "");
  launch("atomicAdd(x, 1);", first);
  launch("atomicAdd(x, 1);", second);
  EXPECT_EQ(report(), "");
  launch("x[t + n] = 1;", first, 0);
  launch("x[t + n] = 1;", second, 31);
  EXPECT_RAISES(KernelFaultError, "writes x[31] (of 64 elements)", gpu.synchronize());
}

TEST_P(StreamRaces, AWaitOnTheHostOrThroughAThirdStreamOrdersThem) {
  const std::array<std::function<void()>, 4> waits = {[&] { first.synchronize(); },
                                                      [&] { first.record().synchronize(); }, [&] { x.download(first); },
                                                      [&] {
                                                        const Stream third = gpu.create_stream();
                                                        third.wait(first.record());
                                                        second.wait(third.record());
                                                      }};
  for (const auto& wait : waits) {
    launch("x[t] = 1;", first);
    wait();
    launch("x[t] = 2;", second);
    EXPECT_EQ(report(), "");
  }
}

TEST_P(StreamRaces, AnEventRecordedTooEarlyOrdersNothing) {
  const Event early = first.record();
  launch("x[t] = 1;", first);
  second.wait(early);
  EXPECT_RAISES(KernelFaultError, "stream race: a download", x.download(second));
}

TEST_P(StreamRaces, MemoryThatThePoolHandsOnIsNotARace) {
  for (const Stream& stream : {first, second, first}) {
    const auto scratch = gpu.allocate_uninitialized<int>(64, stream);
    scratch.fill(1, stream);
    scratch.close();
  }
  EXPECT_EQ(report(), "");
}

}  // namespace
}  // namespace tercet::testing
