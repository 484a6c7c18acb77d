#include "backends/emulator/races.h"

#include <algorithm>

namespace tercet::emulator {
namespace {

/// Whether two accesses, neither a plain write, need an order.
bool conflict(SiteKind first, SiteKind second) {
  return (writes(first) && !is_atomic(second)) || (writes(second) && !is_atomic(first));
}

}  // namespace

void RaceFinder::begin_block(std::int64_t shared_bytes) {
  if (!order.begin_block()) {
    lines_.clear();
    cache_ = {};
  }
  shared_defined_.reset(shared_bytes);
  for (auto line = lines_.begin(); line != lines_.end() && line->first.first == nullptr; ++line) {
    std::ranges::fill(line->second.cells, Cell{});
  }
}

RaceFinder::Line& RaceFinder::line_at(Allocation* allocation, std::int64_t offset, std::int64_t bytes) {
  const LineKey key = {allocation, static_cast<std::uint64_t>(offset) / line_bytes};
  const std::uint64_t hash = (reinterpret_cast<std::uintptr_t>(allocation) + key.second) * 0x9E3779B97F4A7C15U;
  CachedLine& cached = cache_[(hash >> 54U) % cache_.size()];
  if (cached.key != key) cached = {key, &lines_[key]};
  Line& line = *cached.line;
  if (((offset | bytes) & 3) != 0 && line.shift != 0) {
    std::vector<Cell> cells(line_bytes);
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = line.cells[i / 4];
    line = {0, std::move(cells)};
  }
  return line;
}

bool RaceFinder::is_better_witness(Record candidate, Record kept, Record newest) const {
  // No barrier orders an access of another block, and no warp operation one of another warp.
  if (!order.in_this_block(kept.time)) return false;
  const SiteKind kind = sites_[newest.site].kind;
  if (sites_[kept.site].kind == kind && sites_[candidate.site].kind != kind) return true;
  const auto is_near = [&](Record other) { return other.thread / warp_size == newest.thread / warp_size; };
  return !order.in_this_block(candidate.time) || (is_near(kept) && !is_near(candidate));
}

const RaceFinder::Record* RaceFinder::update(Cell& cell, Record record, SiteKind kind, bool changes_nothing) const {
  const auto is_concurrent = [&](const Record& earlier) {
    return earlier.time != 0 && !order.precedes(earlier.time, earlier.thread, record.thread);
  };
  if (!changes_nothing && is_concurrent(cell.write)) return &cell.write;
  auto& [last, older] = cell.others;
  if (kind == SiteKind::write) {
    if (is_concurrent(last)) return &last;
    if (is_concurrent(older)) return &older;
    cell = {record, {}};
    return nullptr;
  }
  const bool keeps_last = is_concurrent(last);
  const bool keeps_older = is_concurrent(older);
  if (keeps_last && conflict(sites_[last.site].kind, kind)) return &last;
  if (keeps_older && conflict(sites_[older.site].kind, kind)) return &older;
  if (keeps_older ? is_better_witness(last, older, record)
                  : keeps_last || (last.time != 0 && sites_[last.site].kind != kind))
    older = last;
  last = record;
  return nullptr;
}

std::optional<Hazard> RaceFinder::access(const Access& access, bool changes_nothing) {
  const SiteKind kind = sites_[access.site].kind;
  Definedness& defined = access.allocation != nullptr ? access.allocation->defined : shared_defined_;
  const std::uintptr_t address = (access.allocation != nullptr ? access.allocation->address : 0) + access.offset;
  if (is_atomic(kind)) order.atomic_read(access.thread, address);

  const Record record = {order.now(), access.site, access.thread};
  for (std::int64_t offset = access.offset, end = offset + access.bytes; offset < end;) {
    Line& line = line_at(access.allocation, offset, end - offset);
    const std::int64_t line_end = std::min(end, (offset | (line_bytes - 1)) + 1);
    for (; offset < line_end; offset += std::int64_t{1} << line.shift) {
      Cell& cell = line.cells[(offset & (line_bytes - 1)) >> line.shift];
      if (const Record* other = update(cell, record, kind, changes_nothing)) {
        return Hazard{&sites_[other->site], order.block_at(other->time), other->thread};
      }
    }
  }

  if (kind == SiteKind::write || kind == SiteKind::atomic_write) {
    defined.define(access.offset, access.bytes);
  } else if (!defined.any(access.offset, access.bytes)) {
    return Hazard{};
  }
  if (is_atomic(kind) && writes(kind)) order.atomic_write(access.thread, address);
  return std::nullopt;
}

void RaceFinder::visit_footprint(
    const std::function<void(Allocation&, std::int64_t start, std::int64_t end, const Site&)>& visit) const {
  struct Run {
    Allocation* allocation = nullptr;
    std::int64_t start = 0;
    std::int64_t end = 0;
    const Site* site = nullptr;
  } run;
  const auto flush = [&] {
    if (run.site != nullptr) visit(*run.allocation, run.start, run.end, *run.site);
  };
  for (const auto& [key, line] : lines_) {
    if (key.first == nullptr) continue;
    for (std::int64_t i = 0; i < std::ssize(line.cells); ++i) {
      const Cell& cell = line.cells[i];
      const Record& record = cell.write.time != 0 ? cell.write : cell.others[0];
      if (record.time == 0) continue;
      const Site& site = sites_[record.site];
      const std::int64_t start = key.second * line_bytes + (i << line.shift);
      if (run.site == nullptr || run.allocation != key.first || run.end != start || run.site->kind != site.kind) {
        flush();
        run = {key.first, start, start, &site};
      }
      run.end += std::int64_t{1} << line.shift;
    }
  }
  flush();
}

}  // namespace tercet::emulator
