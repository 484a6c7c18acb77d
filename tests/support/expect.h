#pragma once

#include <gtest/gtest.h>

#include <string>

namespace tercet::testing {

template <class Exception, class Call>
::testing::AssertionResult raises(const Call& call, const std::string& words) {
  try {
    call();
  } catch (const Exception& error) {
    if (std::string(error.what()).find(words) != std::string::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "the message lacks \"" << words << "\": " << error.what();
  } catch (const std::exception& error) {
    return ::testing::AssertionFailure() << "another exception was raised: " << error.what();
  }
  return ::testing::AssertionFailure() << "nothing was raised";
}

}  // namespace tercet::testing

/// The statement raises `Exception`, with `words` in the message.
#define EXPECT_RAISES(Exception, words, ...) \
  EXPECT_TRUE(::tercet::testing::raises<Exception>([&] { __VA_ARGS__; }, words))
#define EXPECT_REFUSED(words, ...) EXPECT_RAISES(std::invalid_argument, words, __VA_ARGS__)
#define EXPECT_CLOSED(...) EXPECT_RAISES(::tercet::ClosedError, "closed", __VA_ARGS__)
