#pragma once

#include <charconv>
#include <cstdint>
#include <string>

#include "core/text.h"
#include "platform/system.h"

namespace tercet::compile {

/// The whole number in an environment variable, or `otherwise` if it is not set.
inline std::int64_t number_setting(const char* variable, std::int64_t otherwise) {
  const std::string text = platform::environment(variable);
  if (text.empty()) return otherwise;
  std::int32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < 0) {
    detail::fail("compile", variable, " is \"", text, "\"; set it to a whole number, such as ", otherwise);
  }
  return value;
}

}  // namespace tercet::compile
