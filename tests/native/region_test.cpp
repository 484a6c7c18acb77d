// Regions large enough for a GPU to copy them with a kernel.

#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(LargeRegions);

TEST_P(LargeRegions, AreCopiedAtEveryAlignment) {
  const Ints values = counting<int>(3 * 600 * 1100);
  const auto source = gpu().upload(values).reshape({3, 600, 1100});
  for (const std::int64_t width : {1001, 1002, 1004}) {
    const std::int64_t left = width - 1000;
    const auto destination = gpu().allocate<int>({2, 560, 1200});
    source.copy_region_to(destination, {{2, 550, width}, {1, 7, left}, {0, 3, 2 * left}});
    Ints expected(destination.size());
    for (std::int64_t row = 0; row < 2 * 550; ++row) {
      std::copy_n(&values[((1 + row / 550) * 600 + 7 + row % 550) * 1100 + left], width,
                  &expected[(row / 550 * 560 + 3 + row % 550) * 1200 + 2 * left]);
    }
    EXPECT_TRUE(destination.download() == expected) << width;
  }
}

}  // namespace
}  // namespace tercet::testing
