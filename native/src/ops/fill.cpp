#include <algorithm>
#include <bit>

#include "core/copy.h"
#include "ops/built_in.h"

namespace tercet::detail {
namespace {

constexpr std::int64_t max_words_per_launch = 16;

bool repeats_every(std::span<const std::byte> value, std::size_t period) {
  return value.size() % period == 0 && std::equal(value.begin() + period, value.end(), value.begin());
}

void fill_by_kernel(Operation& operation, const backend::View& destination, std::span<const std::byte> value) {
  const int word_shift = std::countr_zero(placement(destination) | value.size() | 16U);
  const std::int64_t stride = std::ssize(value) >> word_shift;
  for (std::int64_t first = 0; first < stride; first += max_words_per_launch) {
    const std::int64_t words = std::min(max_words_per_launch, stride - first);
    const BuiltIn kernel(operation, "fill.cl", "fill", variant_of(word_shift, words), [&](CompileOptions& options) {
      options.define("WORD", std::array{"uchar", "ushort", "uint", "uint2", "uint4"}.at(word_shift));
      options.define("WORDS", words);
    });
    const std::int64_t skipped = first << word_shift;
    kernel.run(operation, Grid::items(destination.bytes / std::ssize(value) * words),
               destination.part(skipped, destination.bytes - skipped), stride, value[skipped]);
  }
}

/// NVIDIA's clEnqueueFillBuffer faults once it passes 2 GiB into a buffer.
bool is_beyond_the_driver(const Operation& operation, const backend::View& destination) {
  return operation.device().info.backend == Backend::opencl && destination.offset + destination.bytes >= 1LL << 31;
}

/// For a value of 1, 2 or 4 bytes.
void fill_in_wide_words(Operation& operation, const backend::View& destination, std::span<const std::byte> value) {
  std::array<std::byte, 16> wide = {};
  for (std::size_t i = 0; i < wide.size(); ++i) wide[i] = value[i % value.size()];
  const std::int64_t rest = destination.bytes % std::ssize(wide);
  fill_by_kernel(operation, destination.part(0, destination.bytes - rest), wide);
  if (rest > 0) fill_by_kernel(operation, destination.part(destination.bytes - rest, rest), value);
}

}  // namespace

void fill(Operation& operation, const backend::View& destination, std::span<const std::byte> value) {
  if (destination.bytes == 0) return;
  for (const std::size_t period : {1, 2, 4}) {
    if (repeats_every(value, period) && placement(destination) % period == 0) {
      if (is_beyond_the_driver(operation, destination)) {
        fill_in_wide_words(operation, destination, value.first(period));
      } else {
        operation.submit([&](backend::Stream& stream) { stream.fill(destination, value.first(period)); });
      }
      return;
    }
  }
  fill_by_kernel(operation, destination, value);
}

}  // namespace tercet::detail
