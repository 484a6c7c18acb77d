#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "backends/emulator/abi.h"

namespace tercet::emulator {

/// Which earlier accesses of a launch are ordered before what a thread of the current block does now.
///
/// Blocks run one after the other, so one counter, which ticks at each synchronisation, dates every access. Barriers
/// and warp barriers are exact. A fence and then an atomic write *release* what came before the fence; an atomic read
/// of that place *acquires* that release and, to keep the state small, all releases made before it. That can hide a
/// race in a kernel that uses fences, and never invents one.
class ThreadOrder {
 public:
  using Time = std::uint32_t;

  /// Never 0.
  Time now() const { return now_; }
  Time block_start() const { return block_start_; }
  bool in_this_block(Time time) const { return time >= block_start_; }
  std::int64_t block_at(Time time) const;

  bool precedes(Time time, std::uint32_t earlier_thread, std::uint32_t thread) const {
    if (in_this_block(time) && (earlier_thread == thread || time < barrier_)) return true;
    return has_fine_order_ && precedes_finely(time, earlier_thread, thread);
  }

  /// Returns false if the counter had to start again, which makes all earlier times meaningless.
  bool begin_block();
  void barrier();
  void warp_barrier(std::uint32_t first_thread, std::uint32_t lanes);
  void fence(std::uint32_t thread);
  void atomic_read(std::uint32_t thread, std::uintptr_t address);
  void atomic_write(std::uint32_t thread, std::uintptr_t address);

 private:
  struct Thread {
    std::array<Time, warp_size> lanes = {};  ///< Each lane's accesses before this time are ordered before its own.
    Time warp_barrier = 0;
    Time acquired = 0;
    // What its last fence covers: its own accesses before this time, its warp's and its block's.
    Time fenced = 0;
    Time fenced_warp = 0;
    Time fenced_block = 0;
  };

  /// Accesses before `covers` were released at time `at`.
  struct Release {
    Time covers;
    Time at;
  };

  Thread& state_of(std::uint32_t thread);
  bool precedes_finely(Time time, std::uint32_t earlier_thread, std::uint32_t thread) const;
  bool is_released(std::uint64_t key, Time time, Time acquired) const;
  void release(std::uint64_t key, Time covers);

  Time now_ = 1;
  Time block_start_ = 1;
  Time barrier_ = 0;
  std::int64_t forgotten_blocks_ = 0;
  std::vector<Time> block_starts_;

  bool has_fine_order_ = false;  ///< Most kernels have only barriers, and need none of what follows.
  std::vector<Thread> threads_;
  Time last_fence_ = 0;
  Time fenced_barrier_ = 0;  ///< The last barrier to follow a fence of its block.
  Time last_acquire_ = 0;
  Time block_acquired_ = 0;
  Time acquired_since_barrier_ = 0;
  std::unordered_map<std::uint64_t, std::vector<Release>> releases_;  ///< By thread, warp or block.
  std::unordered_map<std::uintptr_t, Time> released_at_;
};

}  // namespace tercet::emulator
