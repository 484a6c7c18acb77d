#include "backends/emulator/memory.h"

#include <atomic>
#include <new>

#include "backends/emulator/abi.h"
#include "backends/emulator/machine.h"
#include "core/text.h"
#include "platform/system.h"
#include "tercet/error.h"

namespace tercet::emulator {

void AddressMap::add(const std::shared_ptr<Allocation>& allocation) {
  const std::scoped_lock lock(mutex_);
  allocations_.emplace(allocation->address, allocation);
}

void AddressMap::remove(const std::shared_ptr<Allocation>& allocation) {
  const std::scoped_lock lock(mutex_);
  auto entry = allocations_.lower_bound(allocation->address);
  while (entry->second != allocation) ++entry;
  allocations_.erase(entry);
}

std::shared_ptr<Allocation> AddressMap::find(std::uintptr_t address) const {
  const std::scoped_lock lock(mutex_);
  // Wrapped memory may lie inside other memory, so the nearest start is not always the answer.
  for (auto entry = std::make_reverse_iterator(allocations_.upper_bound(address)); entry != allocations_.rend();
       ++entry) {
    if (address - entry->first < static_cast<std::uintptr_t>(entry->second->bytes)) return entry->second;
  }
  return nullptr;
}

std::shared_ptr<void> allocate_bytes(std::int64_t bytes) {
  constexpr std::int64_t min_paged_bytes = 128 << 10;
  static constexpr std::align_val_t alignment{area_alignment};
  try {
    if (bytes >= min_paged_bytes) return platform::allocate_pages(bytes);
    return {::operator new(bytes, alignment), [](void* start) { ::operator delete(start, alignment); }};
  } catch (const std::bad_alloc&) {
    detail::fail<OutOfDeviceMemoryError>("allocate", "the host cannot give the emulator ", bytes,
                                         " more bytes; close buffers or work in smaller pieces");
  }
}

std::shared_ptr<Allocation> make_allocation(const void* start, std::int64_t bytes, std::shared_ptr<void> owner) {
  static std::atomic<std::int64_t> count = 0;
  auto allocation = std::make_shared<Allocation>();
  allocation->number = ++count;
  allocation->address = reinterpret_cast<std::uintptr_t>(start);
  allocation->bytes = bytes;
  allocation->owner = std::move(owner);
  return allocation;
}

Memory::Memory(Machine& machine, std::shared_ptr<Allocation> allocation)
    : backend::Memory(allocation->address, allocation->bytes, true),
      machine_(machine),
      allocation_(std::move(allocation)) {
  machine_.addresses.add(allocation_);
}

Memory::~Memory() { machine_.addresses.remove(allocation_); }

void Memory::reset() {
  if (machine_.mode != Mode::strict) return;
  const std::scoped_lock lock(machine_.turn);
  allocation_->defined.reset(bytes);
  allocation_->history.clear();
}

void Memory::publish() {
  if (machine_.mode != Mode::strict) return;
  const std::scoped_lock lock(machine_.turn);
  allocation_->history.clear();
}

void Memory::expose() {
  if (machine_.mode != Mode::strict) return;
  const std::scoped_lock lock(machine_.turn);
  allocation_->defined.stop_tracking();
}

PinnedMemory::PinnedMemory(Machine& machine, void* start, std::int64_t bytes, std::shared_ptr<void> owner)
    : memory_(machine, make_allocation(start, bytes, std::move(owner))) {
  Memory::allocation_of({&memory_})->is_polled = true;
}

}  // namespace tercet::emulator
