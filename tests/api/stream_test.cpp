#include <algorithm>
#include <future>

#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(Streams);

/// Queues a few milliseconds of work, so that whatever is not ordered after it overtakes it.
void delay(const Device& gpu, const KernelModule& module, const Stream& stream) {
  module.launch(stream, "spin", Grid::items(1), gpu.allocate<int>(1, stream), 2000000);
}

TEST_P(Streams, EventsOrderTwoStreams) {
  const KernelModule module = load("basics.cl");
  const Stream first = gpu().create_stream();
  const Stream second = gpu().create_stream();
  const auto x = gpu().upload(Ints{1, 2});
  delay(gpu(), module, first);
  module.launch(first, "add", Grid::over(x), x, 10);
  second.wait(first.record());
  module.launch(second, "twice", Grid::over(x), x);
  EXPECT_EQ(x.download(second), (Ints{22, 24}));
}

TEST_P(Streams, ANewBufferIsReadyOnEveryStream) {
  const KernelModule module = load("basics.cl");
  const Stream other = gpu().create_stream();
  gpu().upload(Ints(100, 7)).close();
  delay(gpu(), module, gpu().default_stream());
  const auto zeros = gpu().allocate<int>(100);
  const auto ones = gpu().upload(Ints(100, 1));
  EXPECT_EQ(zeros.download(other), Ints(100, 0));
  EXPECT_EQ(ones.download(other), Ints(100, 1));
}

TEST_P(Streams, ThePoolKeepsMemoryThatAnotherStreamUses) {
  const KernelModule module = load("basics.cl");
  const Stream slow = gpu().create_stream();
  const auto x = gpu().allocate<int>(1000);
  delay(gpu(), module, slow);
  x.fill(5, slow);
  x.close();
  const auto y = gpu().allocate<int>(1000);
  gpu().synchronize();
  EXPECT_EQ(y.download(), Ints(1000, 0));
}

TEST_P(Streams, EventsTimeTheWorkBetweenThem) {
  const KernelModule module = load("basics.cl");
  const Stream stream = gpu().create_stream();
  const Event start = stream.record();
  delay(gpu(), module, stream);
  const Event end = stream.record();
  EXPECT_GT(end.elapsed_since(start).count(), 0);
  EXPECT_TRUE(start.is_complete());
  EXPECT_TRUE(end.is_complete());
}

TEST_P(Streams, CompletionCanBeAwaited) {
  const KernelModule module = load("basics.cl");
  const Stream stream = gpu().create_stream();
  const auto x = gpu().allocate<int>(1);
  std::vector<std::future<void>> completions;
  delay(gpu(), module, stream);
  for (int i = 0; i < 100; ++i) {
    module.launch(stream, "add", Grid::items(1), x, 1);
    completions.push_back(stream.record().completion());
  }
  for (auto& completion : completions) completion.get();
  EXPECT_EQ(x.download(), Ints{100});
}

TEST_P(Streams, AClosedStreamFinishesItsWork) {
  const KernelModule module = load("basics.cl");
  const Stream stream = gpu().create_stream();
  const auto x = gpu().allocate<int>(3);
  delay(gpu(), module, stream);
  x.fill(4, stream);
  stream.close();
  EXPECT_CLOSED(x.fill(5, stream));
  gpu().synchronize();
  EXPECT_EQ(x.download(), Ints(3, 4));
}

TEST_P(Streams, AStreamOfAnotherDeviceIsRefused) {
  const Stream foreign = Device::open(GetParam()).create_stream();
  EXPECT_REFUSED("another device", gpu().allocate<int>(1).fill(1, foreign));
}

TEST_P(Streams, PinnedBuffersCopyAsynchronously) {
  const Stream stream = gpu().create_stream();
  const auto host = gpu().allocate_pinned<int>(8);
  const auto x = gpu().allocate<int>(4);
  std::ranges::copy(counting<int>(4, 1), host.span().begin());
  x.copy_from_async(host.slice(0, 4), stream);
  load("basics.cl").launch(stream, "twice", Grid::over(x), x);
  x.slice(1, 3).copy_to_async(host.slice(4, 4), stream);
  stream.synchronize();
  EXPECT_EQ(Ints(host.span().begin(), host.span().end()), (Ints{1, 2, 3, 4, 4, 6, 8, 0}));
  EXPECT_REFUSED("only 4", x.copy_from_async(host, stream));
}

TEST_P(Streams, PinnedMemoryStaysValidAfterClosing) {
  const auto host = gpu().allocate_pinned<int>(1 << 20);
  const std::span<int> memory = host.span();
  const auto x = gpu().allocate<int>(1 << 20);
  memory.back() = 42;
  host.close();
  EXPECT_CLOSED(x.copy_from_async(host));
  gpu().close();
  EXPECT_EQ(memory.back(), 42);
}

TEST_P(Streams, AWrappedBufferSharesMemoryAndIsNotOwned) {
  const auto x = gpu().upload(counting<int>(4));
  gpu().synchronize();
  const auto alias = gpu().wrap<int>(x.slice(1, 2).native_handle(), 2);
  load("basics.cl").launch("twice", Grid::over(alias), alias);
  alias.close();
  EXPECT_EQ(x.download(), (Ints{0, 2, 4, 3}));
  EXPECT_REFUSED("null", gpu().wrap<int>({}, 1));
}

TEST_P(Streams, AWrappedStreamIsTheSameQueue) {
  if (is(Backend::emulator)) GTEST_SKIP() << "the emulator has no native streams";
  const KernelModule module = load("basics.cl");
  const Stream stream = gpu().create_stream();
  const Stream alias = gpu().wrap_stream(stream.native_handle());
  const auto x = gpu().upload(Ints{1});
  delay(gpu(), module, alias);
  module.launch(alias, "add", Grid::items(1), x, 2);
  alias.close();
  EXPECT_EQ(x.download(stream), Ints{3});
}

}  // namespace
}  // namespace tercet::testing
