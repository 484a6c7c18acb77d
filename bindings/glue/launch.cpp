#include "glue/launch.h"

#include <bit>
#include <vector>

namespace tercet::glue {
namespace {

constexpr std::size_t grid_words = 8;

std::int64_t words_for(std::int64_t bytes) { return (bytes + 7) / 8; }

Grid read_grid(const std::int64_t* words) {
  Grid grid{{words[0], words[1], words[2]}, (words[6] & 1) != 0, {}, words[7]};
  if ((words[6] & 2) != 0) grid.block = Dim3{words[3], words[4], words[5]};
  return grid;
}

/// Returns where the next argument starts.
const std::int64_t* read_argument(const std::int64_t* words, KernelArg& argument) {
  const std::int64_t name_bytes = words[0] >> 8;
  argument.kind = static_cast<KernelArg::Kind>(words[0] & 0xff);
  argument.size = words[1];
  argument.name = {reinterpret_cast<const char*>(words + 2), static_cast<std::size_t>(name_bytes)};
  const std::int64_t* value = words + 2 + words_for(name_bytes);
  switch (argument.kind) {
    case KernelArg::Kind::bytes:
      argument.bytes = value;
      return value + words_for(argument.size);
    case KernelArg::Kind::buffer:
      argument.buffer = reinterpret_cast<const AnyBuffer*>(*value);
      break;
    case KernelArg::Kind::floating:
      argument.floating = std::bit_cast<double>(*value);
      break;
    default:
      argument.integer = *value;
  }
  return value + 1;
}

}  // namespace

std::span<const KernelArg> read_arguments(std::span<const std::int64_t> message) {
  thread_local std::vector<KernelArg> storage;
  std::vector<KernelArg>& arguments = storage;
  arguments.clear();
  for (const std::int64_t* next = message.data() + grid_words; next < message.data() + message.size();) {
    next = read_argument(next, arguments.emplace_back());
  }
  return arguments;
}

void launch(const Kernel& kernel, const Stream& stream, std::span<const std::int64_t> message) {
  kernel.launch_with(stream, read_grid(message.data()), read_arguments(message));
}

void launch_image_kernel(const ImageKernel& kernel, const Stream& stream, std::span<const std::int64_t> message) {
  kernel.launch_with(stream, read_grid(message.data()), read_arguments(message));
}

}  // namespace tercet::glue
