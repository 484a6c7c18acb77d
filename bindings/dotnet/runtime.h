#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "glue/runtime.h"

namespace tercet::glue {

/// Pinned or native memory, as it crosses in either direction.
struct RawSpan {
  void* data = nullptr;
  std::int64_t bytes = 0;

  std::string_view text() const { return {static_cast<const char*>(data), static_cast<std::size_t>(bytes)}; }
  std::span<const std::int64_t> words() const {
    return {static_cast<const std::int64_t*>(data), static_cast<std::size_t>(bytes / 8)};
  }
};

/// A copy that lasts until the thread's next one.
RawSpan lend(std::span<const std::byte> bytes);

/// Takes over a GCHandle.
ManagedObject adopt(void* handle);

/// Takes the addresses of the managed functions behind `runtime`, and of one that frees a GCHandle.
void connect(std::uintptr_t raise, std::uintptr_t collect_garbage, std::uintptr_t complete, std::uintptr_t log,
             std::uintptr_t release);

}  // namespace tercet::glue
