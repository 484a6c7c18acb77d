#include "backends/emulator/stream_order.h"

#include <algorithm>

namespace tercet::emulator {
namespace {

template <class Ranges>
auto first_overlap(Ranges& ranges, std::int64_t start) {
  auto range = ranges.upper_bound(start);
  return range != ranges.begin() && std::prev(range)->second.end > start ? std::prev(range) : range;
}

void overwrite(std::map<std::int64_t, Touch>& ranges, const Touch& touch) {
  auto range = first_overlap(ranges, touch.start);
  while (range != ranges.end() && range->first < touch.end) {
    if (range->second.end > touch.end) ranges.emplace(touch.end, range->second).first->second.start = touch.end;
    range->second.end = touch.start;
    range = range->first < touch.start ? std::next(range) : ranges.erase(range);
  }
  ranges.emplace_hint(range, touch.start, touch);
}

}  // namespace

void VectorClock::join(const VectorClock& other) {
  for (const auto& [timeline, count] : other.counts_) {
    if (count > timeline->observed) counts_[timeline] = std::max(counts_[timeline], count);
  }
}

void VectorClock::observe() const {
  for (const auto& [timeline, count] : counts_) timeline->observed = std::max(timeline->observed, count);
}

bool VectorClock::follows(const std::shared_ptr<Timeline>& timeline, std::int64_t number) const {
  if (number <= timeline->observed) return true;
  const auto count = counts_.find(timeline);
  return count != counts_.end() && number <= count->second;
}

std::optional<Touch> AccessHistory::add(const Touch& touch, const VectorClock& clock) {
  std::erase_if(streams_, [](const auto& stream) {
    const Operation& last = *stream.second.last;
    return last.number <= last.timeline->observed;
  });
  std::optional<Touch> conflict = find_conflict(touch, clock);
  StreamTouches& own = streams_[touch.operation->timeline->stream];
  own.last = touch.operation;
  overwrite(own.by_use.at(static_cast<std::size_t>(touch.use)), touch);
  return conflict;
}

std::optional<Touch> AccessHistory::find_conflict(const Touch& touch, const VectorClock& clock) const {
  for (const auto& [stream, touches] : streams_) {
    if (clock.follows(touches.last->timeline, touches.last->number)) continue;
    for (const Use use : {Use::write, Use::atomic, Use::read}) {
      if (use == touch.use && use != Use::write) continue;
      const Ranges& ranges = touches.by_use.at(static_cast<std::size_t>(use));
      for (auto range = first_overlap(ranges, touch.start); range != ranges.end() && range->first < touch.end;
           ++range) {
        if (clock.follows(range->second.operation->timeline, range->second.operation->number)) continue;
        Touch earlier = range->second;
        earlier.start = std::max(earlier.start, touch.start);
        earlier.end = std::min(earlier.end, touch.end);
        return earlier;
      }
    }
  }
  return std::nullopt;
}

}  // namespace tercet::emulator
