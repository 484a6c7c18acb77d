#pragma once

#include <array>
#include <charconv>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace tercet::detail {

template <class T>
void append(std::string& text, const T& value) {
  if constexpr (std::is_same_v<T, char> || std::is_convertible_v<T, std::string_view>) {
    text += value;
  } else if constexpr (std::is_arithmetic_v<T>) {
    std::array<char, 32> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  } else {
    text += to_string(value);
  }
}

/// Joins strings, numbers and whatever has a `to_string`, ignoring the locale.
template <class... Parts>
std::string cat(const Parts&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

template <class Range>
std::string join(const Range& parts, std::string_view separator = ", ") {
  std::string text;
  std::string_view before;
  for (const auto& part : parts) {
    text += before;
    append(text, part);
    before = separator;
  }
  return text;
}

/// ASCII only, whatever the locale.
inline std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

/// Throws "operation: parts".
template <class Exception = std::invalid_argument, class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(std::string_view operation, const Parts&... parts) {
  throw Exception(cat(operation, ": ", parts...));
}

}  // namespace tercet::detail
