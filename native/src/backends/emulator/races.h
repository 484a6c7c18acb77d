#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "backends/emulator/abi.h"
#include "backends/emulator/shadow.h"
#include "backends/emulator/thread_order.h"

namespace tercet::emulator {

/// What is wrong with an access.
struct Hazard {
  /// The earlier access that it races with. Null if it reads what nothing wrote.
  const Site* site = nullptr;
  std::int64_t block = 0;
  std::int64_t thread = 0;
};

/// Finds data races and uninitialised reads in one launch, from a record of the last accesses to each word touched.
class RaceFinder {
 public:
  RaceFinder(Table<Site> sites, std::span<std::byte> memory) : sites_(sites), shadow_(memory) {}

  void begin_block(const Area& shared);

  const Area* recent_area(std::uintptr_t address) const { return shadow_.recent_area(address); }

  /// Threads may all write the same value, as they do to raise a flag.
  std::optional<Hazard> access(const Area& area, std::uintptr_t address, std::int64_t bytes, AccessTag tag,
                               bool changes_nothing);

  /// Visits each run of global bytes that the launch used in one way, with one of the accesses to it.
  void visit_footprint(
      const std::function<void(Allocation&, std::int64_t start, std::int64_t end, const Site&)>& visit) const;

  ThreadOrder order;

 private:
  /// Returns the record that this one races with, if any. Records from before `since` do not count.
  const Record* update(Cell& cell, Record record, ThreadOrder::Time since, bool changes_nothing) const;
  bool is_better_witness(Record candidate, Record kept, Record newest) const;

  Table<Site> sites_;
  Definedness shared_defined_;
  Shadow shadow_;
};

inline bool RaceFinder::is_better_witness(Record candidate, Record kept, Record newest) const {
  // No barrier orders an access of another block, and no warp operation one of another warp.
  if (!order.in_this_block(kept.time)) return false;
  if (kept.tag.use() == newest.tag.use() && candidate.tag.use() != newest.tag.use()) return true;
  const auto is_near = [&](Record other) { return (other.tag.thread() ^ newest.tag.thread()) < warp_size; };
  return !order.in_this_block(candidate.time) || (is_near(kept) && !is_near(candidate));
}

inline const Record* RaceFinder::update(Cell& cell, Record record, ThreadOrder::Time since,
                                        bool changes_nothing) const {
  const std::uint32_t use = record.tag.use();
  const auto is_concurrent = [&](Record earlier) {
    return earlier.time >= since && !order.precedes(earlier.time, earlier.tag.thread(), record.tag.thread());
  };
  const auto conflicts = [&](Record other) {
    const std::uint32_t either = other.tag.use() | use;
    return (either & AccessTag::writing) != 0 && (other.tag.use() & use & AccessTag::atomic) == 0;
  };
  if (is_concurrent(cell.write) && !changes_nothing) return &cell.write;
  const bool keeps_last = is_concurrent(cell.last);
  const bool keeps_older = is_concurrent(cell.older);
  if (keeps_last && conflicts(cell.last)) return &cell.last;
  if (keeps_older && conflicts(cell.older)) return &cell.older;
  if (use == AccessTag::writing) {
    cell = {record, {}, {}};
    return nullptr;
  }
  const bool last_matters = keeps_last || (cell.last.time >= since && cell.last.tag.use() != use);
  if (last_matters && (!keeps_older || is_better_witness(cell.last, cell.older, record))) cell.older = cell.last;
  cell.last = record;
  return nullptr;
}

inline std::optional<Hazard> RaceFinder::access(const Area& area, std::uintptr_t address, std::int64_t bytes,
                                                AccessTag tag, bool changes_nothing) {
  const std::uint32_t use = tag.use();
  if ((use & AccessTag::atomic) != 0) order.atomic_read(tag.thread(), address);

  const bool is_shared = area.allocation == nullptr;
  const ThreadOrder::Time since = is_shared ? order.block_start() : 1;
  for (std::uintptr_t start = address, end = address + bytes; start < end;) {
    for (Cell& cell : shadow_.take(area, start, end)) {
      if (const Record* other = update(cell, {order.now(), tag}, since, changes_nothing)) [[unlikely]] {
        return Hazard{&sites_[other->tag.site()], order.block_at(other->time), other->tag.thread()};
      }
    }
  }

  Definedness& defined = is_shared ? shared_defined_ : area.allocation->defined;
  const auto offset = static_cast<std::int64_t>(address - area.address);
  if ((use & AccessTag::writing) != 0 && sites_[tag.site()].kind != SiteKind::atomic_update) {
    defined.define(offset, bytes);
  } else if (!defined.any(offset, bytes)) {
    return Hazard{};
  }
  if (use == (AccessTag::atomic | AccessTag::writing)) order.atomic_write(tag.thread(), address);
  return std::nullopt;
}

}  // namespace tercet::emulator
