#include "backends/emulator/thread_order.h"

#include <algorithm>
#include <bit>

namespace tercet::emulator {
namespace {

std::uint64_t thread_key(std::uint64_t block, std::uint32_t thread) { return block * 2 * max_threads + thread; }
std::uint64_t block_key(std::uint64_t block) { return thread_key(block, max_threads); }
std::uint64_t warp_key(std::uint64_t block, std::uint32_t thread) { return block_key(block) + 1 + thread / warp_size; }

}  // namespace

std::int64_t ThreadOrder::block_at(Time time) const {
  return forgotten_blocks_ + (std::ranges::upper_bound(block_starts_, time) - block_starts_.begin()) - 1;
}

bool ThreadOrder::begin_block() {
  const bool continues = now_ < Time{1} << 31U;
  if (!continues) {
    const std::int64_t blocks = block_at(now_) + 1;
    *this = {};
    forgotten_blocks_ = blocks;
  }
  if (in_this_block(last_acquire_)) {
    for (Thread& thread : threads_) thread.acquired = 0;
  }
  block_acquired_ = acquired_since_barrier_ = 0;
  block_start_ = ++now_;
  block_starts_.push_back(now_);
  return continues;
}

ThreadOrder::Thread& ThreadOrder::state_of(std::uint32_t thread) {
  if (!has_fine_order_) threads_.resize(max_threads);
  has_fine_order_ = true;
  return threads_[thread];
}

void ThreadOrder::barrier() {
  barrier_ = ++now_;
  if (in_this_block(last_fence_)) fenced_barrier_ = now_;
  block_acquired_ = std::max(block_acquired_, acquired_since_barrier_);
}

void ThreadOrder::warp_barrier(std::uint32_t first_thread, std::uint32_t lanes) {
  Thread joined;
  joined.warp_barrier = ++now_;
  for (std::uint32_t left = lanes; left != 0; left &= left - 1) {
    const Thread& member = state_of(first_thread + std::countr_zero(left));
    for (int lane = 0; lane < warp_size; ++lane) joined.lanes[lane] = std::max(joined.lanes[lane], member.lanes[lane]);
    joined.lanes[std::countr_zero(left)] = now_;
    joined.acquired = std::max(joined.acquired, member.acquired);
    joined.fenced_warp = std::max(joined.fenced_warp, in_this_block(member.fenced) ? now_ : 0);
  }
  for (std::uint32_t left = lanes; left != 0; left &= left - 1) {
    Thread& member = threads_[first_thread + std::countr_zero(left)];
    joined.fenced = member.fenced;
    joined.fenced_block = member.fenced_block;
    member = joined;
  }
}

void ThreadOrder::fence(std::uint32_t thread) {
  Thread& state = state_of(thread);
  state.fenced = last_fence_ = ++now_;
  state.fenced_warp = state.warp_barrier;
  state.fenced_block = barrier_;
}

void ThreadOrder::atomic_read(std::uint32_t thread, std::uintptr_t address) {
  if (released_at_.empty()) return;
  const auto released = released_at_.find(address);
  if (released == released_at_.end()) return;
  Time& acquired = state_of(thread).acquired;
  acquired = std::max(acquired, released->second);
  acquired_since_barrier_ = std::max(acquired_since_barrier_, acquired);
  last_acquire_ = now_;
}

void ThreadOrder::atomic_write(std::uint32_t thread, std::uintptr_t address) {
  if (!in_this_block(last_fence_)) return;
  const Thread& state = threads_[thread];
  const Time block_covered = std::max(state.fenced_block, fenced_barrier_);
  if (!in_this_block(std::max({state.fenced, state.fenced_warp, block_covered}))) return;
  released_at_[address] = ++now_;
  const std::int64_t block = block_at(now_);
  release(thread_key(block, thread), state.fenced);
  release(warp_key(block, thread), state.fenced_warp);
  release(block_key(block), block_covered);
}

void ThreadOrder::release(std::uint64_t key, Time covers) {
  if (!in_this_block(covers)) return;
  std::vector<Release>& releases = releases_[key];
  if (releases.empty() || releases.back().covers < covers) releases.push_back({covers, now_});
}

bool ThreadOrder::is_released(std::uint64_t key, Time time, Time acquired) const {
  const auto releases = releases_.find(key);
  if (releases == releases_.end()) return false;
  const auto release = std::ranges::upper_bound(releases->second, time, {}, &Release::covers);
  return release != releases->second.end() && release->at <= acquired;
}

bool ThreadOrder::precedes_finely(Time time, std::uint32_t earlier_thread, std::uint32_t thread) const {
  const Thread& state = threads_[thread];
  const bool same_warp = in_this_block(time) && earlier_thread / warp_size == thread / warp_size;
  if (same_warp && time < state.lanes[earlier_thread % warp_size]) return true;
  const Time acquired = std::max(state.acquired, block_acquired_);
  if (acquired <= time) return false;
  const std::int64_t block = block_at(time);
  return is_released(block_key(block), time, acquired) ||
         is_released(thread_key(block, earlier_thread), time, acquired) ||
         is_released(warp_key(block, earlier_thread), time, acquired);
}

}  // namespace tercet::emulator
