#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "backends/emulator/abi.h"
#include "backends/emulator/memory.h"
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
  struct Access {
    Allocation* allocation;  ///< Null for shared memory.
    std::int64_t offset;
    std::int64_t bytes;
    std::uint32_t thread;
    std::uint32_t site;
  };

  explicit RaceFinder(Table<Site> sites) : sites_(sites) {}

  void begin_block(std::int64_t shared_bytes);

  /// Threads may all write the same value, as they do to raise a flag.
  std::optional<Hazard> access(const Access& access, bool changes_nothing);

  /// Visits each run of global bytes that the launch used in one way, with one of the accesses to it.
  void visit_footprint(
      const std::function<void(Allocation&, std::int64_t start, std::int64_t end, const Site&)>& visit) const;

  ThreadOrder order;

 private:
  struct Record {
    ThreadOrder::Time time;  ///< 0 for none.
    std::uint32_t site : 22;
    std::uint32_t thread : 10;
  };

  struct Cell {
    Record write;
    /// Reads and atomics since then: the last, and one that is not ordered before it.
    std::array<Record, 2> others;
  };

  static constexpr std::int64_t line_bytes = 512;

  /// A cell stands for four bytes, until an access to a part of a word makes it one.
  struct Line {
    std::int64_t shift = 2;
    std::vector<Cell> cells = std::vector<Cell>(line_bytes / 4);
  };

  using LineKey = std::pair<Allocation*, std::int64_t>;

  /// Shared memory first. Addresses would give another order on each run.
  struct LineOrder {
    static auto rank(const LineKey& key) { return std::pair(key.first != nullptr ? key.first->number : 0, key.second); }
    bool operator()(const LineKey& a, const LineKey& b) const { return rank(a) < rank(b); }
  };

  struct CachedLine {
    LineKey key = {nullptr, -1};
    Line* line = nullptr;
  };

  Line& line_at(Allocation* allocation, std::int64_t offset, std::int64_t bytes);
  bool is_better_witness(Record candidate, Record kept, Record newest) const;
  const Record* update(Cell& cell, Record record, SiteKind kind, bool changes_nothing) const;

  Table<Site> sites_;
  Definedness shared_defined_;
  std::map<LineKey, Line, LineOrder> lines_;
  std::array<CachedLine, 1024> cache_;
};

}  // namespace tercet::emulator
