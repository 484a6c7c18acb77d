#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

/// Expects `holds` to return true in a new process, which has not started any driver or thread yet.
#define EXPECT_IN_NEW_PROCESS(holds)              \
  GTEST_FLAG_SET(death_test_style, "threadsafe"); \
  EXPECT_EXIT(std::exit((holds)() ? 0 : 1), ::testing::ExitedWithCode(0), "") /* NOLINT(concurrency-mt-unsafe) */
