#pragma once

#include <cstdint>
#include <vector>

#include "backends/emulator/abi.h"
#include "backends/emulator/memory.h"

namespace tercet::emulator {

class GridRun;

/// Where an object lies while a block runs.
struct Region {
  std::uintptr_t address = 0;
  std::int64_t bytes = 0;
  const ObjectInfo* object = nullptr;  ///< Null for memory that has no name in this kernel.
  Allocation* allocation = nullptr;    ///< Null for shared and private memory.

  bool holds(std::uintptr_t start, std::uint64_t size) const {
    return size <= static_cast<std::uint64_t>(bytes) && start - address <= bytes - size;
  }

  bool is_shared() const { return object != nullptr && object->space >= Space::local_parameter; }
};

/// All the memory that one thread's blocks of a launch may use.
class Regions {
 public:
  Regions(GridRun& grid, const Context& context, std::int64_t private_bytes);

  /// A private array has no address here.
  const Region& of(std::int64_t object) const { return by_object_[object]; }

  /// The region that holds these bytes, or null.
  const Region* find(std::uintptr_t address, std::uint64_t bytes);

  /// The region that a stray address most likely ran off, or null.
  const Region* nearest(std::uintptr_t address) const;

 private:
  bool is_in_argument(const Allocation* allocation) const;

  GridRun& grid_;
  std::vector<Region> by_object_;
  std::vector<Region> reachable_;
};

}  // namespace tercet::emulator
