#pragma once

#include <cstdint>
#include <mutex>

#include "tercet/device.h"

// A garbage collector sees only the small proxies, so it has to be told when forgotten handles hold much memory.

namespace tercet::glue {

/// Notes that a proxy's object was deleted, which may have freed device memory.
void count_deletion() noexcept;

/// Gets one call the device memory that forgotten handles hold.
class Recovery {
 public:
  /// Call inside a catch block. Returns true if the call should be made again; otherwise does `raise_current`.
  bool retry() noexcept;

 private:
  bool collect() noexcept;

  std::unique_lock<std::timed_mutex> turn_;
  int collections_ = 0;
  std::uint64_t deletions_seen_ = 0;
};

/// Call before allocating. A device that uses the host's memory would exhaust the machine before it failed, so it gets
/// a collection whenever it has grown by a gibibyte.
void limit_garbage(const Device& device);

}  // namespace tercet::glue
