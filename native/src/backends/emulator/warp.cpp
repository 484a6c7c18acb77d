#include "backends/emulator/warp.h"

#include <array>
#include <bit>

namespace tercet::emulator {
namespace {

template <class Test>
std::uint32_t lanes_where(std::span<const Group> warp, const Test& test) {
  std::uint32_t lanes = 0;
  for (std::size_t lane = 0; lane < warp.size(); ++lane) lanes |= static_cast<std::uint32_t>(test(warp[lane])) << lane;
  return lanes;
}

/// The lane that a shuffle reads, as the PTX manual defines it.
int shuffle_source(const Group& thread, int lane) {
  const int operand = thread.source % warp_size;
  const int segment = thread.clamp >> 8U & 31U;
  const int limit = (lane & segment) | (static_cast<int>(thread.clamp % warp_size) & ~segment);
  if (thread.wait == Wait::shuffle_up) return lane - operand >= limit ? lane - operand : lane;
  int source = (lane & segment) | (operand & ~segment);
  if (thread.wait == Wait::shuffle_down) source = lane + operand;
  if (thread.wait == Wait::shuffle_xor) source = lane ^ operand;
  return source <= limit ? source : lane;
}

std::uint64_t result_for(std::span<const Group> warp, int lane, std::uint32_t present, std::uint32_t votes) {
  const Group& thread = warp[lane];
  switch (thread.wait) {
    case Wait::shuffle:
    case Wait::shuffle_up:
    case Wait::shuffle_down:
    case Wait::shuffle_xor: {
      // A lane that takes no part gives an undefined value. NVIDIA's GPUs give zero.
      const int source = shuffle_source(thread, lane);
      return (present >> source & 1U) != 0 ? warp[source].value : 0;
    }
    case Wait::vote_all:
      return votes == present ? 1 : 0;
    case Wait::vote_any:
      return votes != 0 ? 1 : 0;
    case Wait::vote_same:
      return votes == present || votes == 0 ? 1 : 0;
    case Wait::ballot:
      return votes;
    case Wait::match_any:
      return present & lanes_where(warp, [&](const Group& other) { return other.value == thread.value; });
    default:
      return present;
  }
}

void complete(std::span<Group> warp, std::uint32_t present) {
  const std::uint32_t votes = present & lanes_where(warp, [](const Group& thread) { return thread.value != 0; });
  std::array<std::uint64_t, warp_size> results;
  for (std::uint32_t left = present; left != 0; left &= left - 1) {
    results[std::countr_zero(left)] = result_for(warp, std::countr_zero(left), present, votes);
  }
  for (std::uint32_t left = present; left != 0; left &= left - 1) {
    Group& thread = warp[std::countr_zero(left)];
    thread.value = results[std::countr_zero(left)];
    thread.wait = Wait::nothing;
  }
}

}  // namespace

bool complete_warp_operations(std::span<Group> warp, RaceFinder* races) {
  std::uint32_t waiting = lanes_where(warp, [](const Group& thread) { return thread.wait >= Wait::active_mask; });
  if (waiting == 0) return false;
  const std::uint32_t alive = lanes_where(warp, [](const Group& thread) { return thread.wait != Wait::finished; });
  bool completed = false;
  while (waiting != 0) {
    const Group leader = warp[std::countr_zero(waiting)];
    const bool is_query = leader.wait == Wait::active_mask;
    const std::uint32_t present = lanes_where(warp, [&](const Group& thread) {
      return thread.wait == leader.wait && (is_query ? thread.site == leader.site : thread.members == leader.members);
    });
    waiting &= ~present;
    if (!is_query && (leader.members & alive & ~present) != 0) continue;
    complete(warp, present);
    if (races != nullptr && !is_query) races->order.warp_barrier(warp.front().index, present);
    completed = true;
  }
  return completed;
}

}  // namespace tercet::emulator
