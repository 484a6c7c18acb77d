#include "backends/emulator/output.h"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <utility>

#include "core/text.h"
#include "platform/c_locale.h"

namespace tercet::emulator {

void Output::write(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  if (captures_) {
    captured_ += text.substr(0, max_output_bytes - captured_.size());
  } else {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
  }
}

std::string Output::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(captured_, {});
}

namespace {

constexpr int max_field_width = 4096;

class Formatter {
 public:
  Formatter(std::uintptr_t arguments, const ReadMemory& read) : next_(arguments), read_(read) {}

  Printed run(std::uintptr_t format) {
    rest_ = string_at(format);
    while (!rest_.empty()) {
      const std::size_t plain = std::min(rest_.find('%'), rest_.size());
      result_.text += rest_.substr(0, plain);
      rest_.remove_prefix(plain);
      if (!rest_.empty()) convert();
    }
    return std::move(result_);
  }

 private:
  std::string_view string_at(std::uintptr_t address) const {
    const std::string_view bytes = read_(address, 1);
    return bytes.substr(0, bytes.find('\0'));
  }

  template <class T>
  T argument() {
    next_ = (next_ + sizeof(T) - 1) / sizeof(T) * sizeof(T);
    T value;
    read_(next_, sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    next_ += sizeof value;
    ++result_.argument_count;
    return value;
  }

  std::string_view take_any(std::string_view characters) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_not_of(characters));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  int take_number() {
    int number = 0;
    if (take_any("*").empty()) {
      const std::string_view digits = take_any("0123456789");
      std::from_chars(digits.data(), digits.data() + digits.size(), number);
    } else {
      number = argument<int>();
    }
    return std::clamp(number, -max_field_width, max_field_width);
  }

  /// The C library sees only a conversion that is rebuilt here, so a kernel's format cannot make it misbehave.
  void convert() {
    const std::string_view start = rest_;
    rest_.remove_prefix(1);
    const std::string_view flags = take_any("-+ #0");
    const int width = take_number();
    const int precision = take_any(".").empty() ? -1 : take_number();
    const std::string_view length = take_any("hlzjt");
    const char conversion = rest_.empty() ? '\0' : rest_.front();
    rest_.remove_prefix(rest_.empty() ? 0 : 1);

    const auto emit = [&](std::string_view size, auto value) {
      const std::string format = detail::cat('%', flags, "*.*", size, conversion);
      const int count = std::snprintf(nullptr, 0, format.c_str(), width, precision, value);
      std::string text(std::max(count, 0), '\0');
      std::snprintf(text.data(), text.size() + 1, format.c_str(), width, precision, value);
      result_.text += text;
    };
    const auto is_one_of = [&](std::string_view set) { return set.find(conversion) != std::string_view::npos; };
    const bool is_long = !length.empty() && length.front() != 'h';
    if (conversion == '%') {
      result_.text += '%';
    } else if (is_one_of("diouxX") && is_long) {
      emit("l", argument<std::int64_t>());
    } else if (is_one_of("diouxXc")) {
      emit(conversion != 'c' && (length == "h" || length == "hh") ? length : "", argument<int>());
    } else if (is_one_of("aAeEfFgG")) {
      emit("", argument<double>());
    } else if (conversion == 'p') {
      emit("", argument<void*>());
    } else if (conversion == 's') {
      const auto address = argument<std::uintptr_t>();
      emit("", std::string(address == 0 ? "(null)" : string_at(address)).c_str());
    } else {
      result_.text += start.substr(0, start.size() - rest_.size());
    }
  }

  std::uintptr_t next_;
  const ReadMemory& read_;
  std::string_view rest_;
  Printed result_;
};

}  // namespace

Printed format_print(std::uintptr_t format, std::uintptr_t arguments, const ReadMemory& read) {
  const platform::CLocale decimal_point;
  return Formatter(arguments, read).run(format);
}

}  // namespace tercet::emulator
