#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

namespace tercet::emulator {

/// A launch keeps this much text, as a GPU's buffer does, and so does a device that captures it.
constexpr std::size_t max_output_bytes = 16 << 20;

/// Where a device's kernels print.
class Output {
 public:
  explicit Output(bool captures) : captures_(captures) {}

  void write(std::string_view text);
  std::string take();

 private:
  const bool captures_;
  std::mutex mutex_;
  std::string captured_;
};

/// The bytes from an address to the end of what holds it. Throws if fewer than `bytes` may be read.
using ReadMemory = std::function<std::string_view(std::uintptr_t address, std::int64_t bytes)>;

struct Printed {
  std::string text;
  int argument_count = 0;
};

/// A kernel's `printf`, whose arguments lie one after the other, each aligned to its size.
Printed format_print(std::uintptr_t format, std::uintptr_t arguments, const ReadMemory& read);

}  // namespace tercet::emulator
