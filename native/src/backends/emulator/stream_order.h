#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

// How strict mode knows whether one stream's work is ordered before another's.

namespace tercet::emulator {

/// One stream's operations, numbered from 1.
struct Timeline {
  std::int64_t stream = 0;
  std::int64_t observed = 0;  ///< The host has seen this many complete.
};

/// How much of each timeline comes before some point.
class VectorClock {
 public:
  std::int64_t advance(const std::shared_ptr<Timeline>& timeline) { return ++counts_[timeline]; }
  void join(const VectorClock& other);
  /// The host has waited for this point, which therefore comes before all later work.
  void observe() const;
  bool follows(const std::shared_ptr<Timeline>& timeline, std::int64_t number) const;

 private:
  std::map<std::shared_ptr<Timeline>, std::int64_t> counts_;
};

enum class Use : std::uint8_t { read, write, atomic };

struct Operation {
  std::string name;  ///< "a fill", "kernel scale".
  std::shared_ptr<Timeline> timeline;
  std::int64_t number = 0;
};

/// An operation's use of a range of bytes.
struct Touch {
  std::shared_ptr<const Operation> operation;
  Use use = Use::read;
  std::int64_t start = 0;
  std::int64_t end = 0;
  std::string file;  ///< For a kernel, one of the accesses.
  int line = -1;
};

/// The last operation of each stream to use each byte of an allocation.
class AccessHistory {
 public:
  /// Returns the part of an earlier touch that conflicts with this one and that `clock` does not follow.
  std::optional<Touch> add(const Touch& touch, const VectorClock& clock);
  void clear() { streams_.clear(); }

 private:
  using Ranges = std::map<std::int64_t, Touch>;  ///< Disjoint, by start.

  struct StreamTouches {
    std::shared_ptr<const Operation> last;
    std::array<Ranges, 3> by_use;
  };

  std::optional<Touch> find_conflict(const Touch& touch, const VectorClock& clock) const;

  std::map<std::int64_t, StreamTouches> streams_;
};

}  // namespace tercet::emulator
