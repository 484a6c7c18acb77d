#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "backends/emulator/definedness.h"
#include "backends/emulator/stream_order.h"
#include "backends/resources.h"

namespace tercet::emulator {

/// Bytes that kernels may use.
struct Allocation {
  std::int64_t number = 0;  ///< Counts from 1, in the order in which they were made.
  std::uintptr_t address = 0;
  std::int64_t bytes = 0;
  std::shared_ptr<void> owner;  ///< Null for the caller's own memory.

  // For strict mode, under `Machine::turn`.
  Definedness defined;
  AccessHistory history;
  bool is_polled = false;  ///< The host watches it, which orders accesses in a way that streams do not show.
};

/// A device's allocations, for pointers that reach a kernel inside data.
class AddressMap {
 public:
  void add(const std::shared_ptr<Allocation>& allocation);
  void remove(const std::shared_ptr<Allocation>& allocation);
  std::shared_ptr<Allocation> find(std::uintptr_t address) const;

 private:
  mutable std::mutex mutex_;
  std::multimap<std::uintptr_t, std::shared_ptr<Allocation>> allocations_;
};

/// Throws OutOfDeviceMemoryError.
std::shared_ptr<void> allocate_bytes(std::int64_t bytes);

/// Its contents count as written until `reset`.
std::shared_ptr<Allocation> make_allocation(const void* start, std::int64_t bytes, std::shared_ptr<void> owner);

struct Machine;

class Memory : public backend::Memory {
 public:
  Memory(Machine& machine, std::shared_ptr<Allocation> allocation);
  ~Memory() override;

  void reset() override;
  void publish() override;
  void expose() override;

  /// Null for a view of nothing.
  static Allocation* allocation_of(const backend::View& view) {
    return view.memory == nullptr ? nullptr : static_cast<Memory*>(view.memory)->allocation_.get();
  }

 private:
  Machine& machine_;
  std::shared_ptr<Allocation> allocation_;
};

class PinnedMemory : public backend::PinnedMemory {
 public:
  PinnedMemory(Machine& machine, void* start, std::int64_t bytes, std::shared_ptr<void> owner);

  std::byte* data() override { return reinterpret_cast<std::byte*>(memory_.handle); }
  backend::Memory* mapped() override { return &memory_; }

 private:
  Memory memory_;
};

}  // namespace tercet::emulator
