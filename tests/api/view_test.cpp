#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(Views);

TEST_P(Views, ShareMemoryWithTheirParent) {
  const auto x = gpu().upload(counting<int>(8));
  const auto image = x.reshape({2, 4});
  x.slice(4, 2).fill(9);
  EXPECT_EQ(image.shape(), (Shape{2, 4}));
  EXPECT_EQ(image.download(), (Ints{0, 1, 2, 3, 9, 9, 6, 7}));
}

TEST_P(Views, NestInKernels) {
  const auto x = gpu().upload(counting<int>(8));
  load("basics.cl").launch("twice", Grid::items(2), x.slice(1, 6).slice(2, 2));
  EXPECT_EQ(x.download(), (Ints{0, 1, 2, 6, 8, 5, 6, 7}));
}

TEST_P(Views, AKernelDoublesTheSecondHalfThroughACast) {
  const auto half = gpu().upload(counting<int>(1024)).cast_at<int>(512, 512);
  load("basics.cl").launch("twice", Grid::over(half), half);
  Ints result(1024);
  half.copy_to(result);
  for (int i = 512; i < 1024; ++i) ASSERT_EQ(result[i - 512], 2 * i);
}

TEST_P(Views, BytesCopyFromACastWithAnOffset) {
  const auto bytes = counting<std::uint8_t>(1024);
  const auto result = gpu().upload(bytes).cast_at<std::uint8_t>(65, 512).download();
  EXPECT_EQ(result, std::vector(bytes.begin() + 65, bytes.begin() + 577));
}

TEST_P(Views, ACastsOffsetCountsTheNewType) {
  const auto x = gpu().upload(counting<float>(8));
  EXPECT_EQ(x.cast_at<ComplexF>(1, 3).download(), (std::vector<ComplexF>{{2, 3}, {4, 5}, {6, 7}}));
  EXPECT_EQ(x.cast_at<int>(1, 1).download(), Ints{0x3F800000});
}

TEST_P(Views, ACastMayCoverLess) {
  const auto x = gpu().upload(counting<float>(7));
  EXPECT_EQ(x.cast<ComplexF>().size(), 3);
  EXPECT_EQ(x.cast<float>({2, 1, 1, 2}).download(), (Floats{0, 1, 2, 3}));
}

TEST_P(Views, CannotLeaveTheirParent) {
  const auto x = gpu().upload(counting<float>(8));
  EXPECT_REFUSED("8 elements", x.slice(5, 4));
  EXPECT_REFUSED("offset -1", x.slice(-1, 2));
  EXPECT_REFUSED("4 elements", x.slice(2, 4).slice(0, 5));
  EXPECT_REFUSED("4 elements", x.cast_at<double>(2, 3));
  EXPECT_REFUSED("4294967297", x.slice((std::int64_t{1} << 32) + 1, 1));
  EXPECT_REFUSED("(2, 3)", x.reshape({2, 3}));
}

TEST_P(Views, MustBeAlignedForTheirType) {
  EXPECT_REFUSED("multiple of 8", gpu().allocate<float>(8).slice(1, 4).cast<double>());
}

}  // namespace
}  // namespace tercet::testing
