#include "backends/emulator/stream.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "backends/emulator/blas.h"
#include "backends/emulator/fft.h"
#include "backends/emulator/grid_run.h"
#include "backends/emulator/workers.h"
#include "core/parallel_copy.h"

namespace tercet::emulator {
namespace {

constexpr std::int64_t piece_bytes = 1 << 20;

std::byte* start_of(const backend::View& view) { return reinterpret_cast<std::byte*>(view.address()); }

/// The size is a multiple of the pattern's.
void fill_bytes(std::byte* start, std::int64_t bytes, const std::array<std::byte, 64>& pattern) {
  constexpr std::int64_t size = sizeof pattern;
  if (std::ranges::count(pattern, pattern[0]) == size) {
    std::memset(start, static_cast<int>(pattern[0]), bytes);
    return;
  }
  for (; bytes >= size; bytes -= size, start += size) std::memcpy(start, pattern.data(), size);
  std::memcpy(start, pattern.data(), bytes);
}

}  // namespace

double Event::seconds_since(backend::Event& start) {
  return std::chrono::duration<double>(time - static_cast<Event&>(start).time).count();
}

void Stream::copy_bytes(void* destination, const void* source, std::int64_t bytes) {
  run(bytes, [=] { detail::parallel_copy(destination, source, bytes); });
}

void Stream::upload(const backend::View& destination, const void* source) {
  if (destination.bytes > inline_bytes || queue.idle()) {
    copy_bytes(start_of(destination), source, destination.bytes);
    return;
  }
  const auto* first = static_cast<const std::byte*>(source);
  queue.push([start = start_of(destination), bytes = std::vector(first, first + destination.bytes)] {
    std::ranges::copy(bytes, start);
  });
}

void Stream::download(void* destination, const backend::View& source) {
  copy_bytes(destination, start_of(source), source.bytes);
}

void Stream::copy(const backend::View& destination, const backend::View& source) {
  copy_bytes(start_of(destination), start_of(source), source.bytes);
}

void Stream::copy_box(const backend::BoxView& destination, const backend::BoxView& source, const Dim3& extent) {
  run(extent[0] * extent[1] * extent[2], [=] {
    parallel_for(extent[1] * extent[2], piece_bytes / extent[0] + 1, [&](std::int64_t first, std::int64_t count) {
      for (std::int64_t row = first; row < first + count; ++row) {
        const auto start = [&](const backend::BoxView& box) {
          return start_of(box.view) + row / extent[1] * box.slice_pitch + row % extent[1] * box.row_pitch;
        };
        std::memcpy(start(destination), start(source), extent[0]);
      }
    });
  });
}

void Stream::fill(const backend::View& destination, std::span<const std::byte> pattern) {
  std::array<std::byte, 64> repeated{};
  for (std::size_t i = 0; i < repeated.size(); ++i) repeated.at(i) = pattern[i % pattern.size()];
  run(destination.bytes, [=] {
    parallel_for(destination.bytes, piece_bytes, [&](std::int64_t first, std::int64_t count) {
      fill_bytes(start_of(destination) + first, count, repeated);
    });
  });
}

void Stream::launch(backend::Kernel& kernel, const backend::Launch& launch) {
  queue.push([grid = std::make_shared<GridRun>(machine, static_cast<Kernel&>(kernel), launch)] { grid->run(); });
}

void Stream::transform(backend::FftPlan& plan, FftDirection direction, const backend::View& input,
                       const backend::View& output, const backend::View&) {
  queue.push([&plan, direction, from = start_of(input), to = start_of(output)] {
    static_cast<FftPlan&>(plan).run(direction, from, to);
  });
}

void Stream::blas(const backend::BlasCall& call) { queue.push(blas_task(call)); }

void Stream::mark(const std::shared_ptr<Event>& event, backend::EventUse use) {
  if (use == backend::EventUse::timing) run(0, [event] { event->time = Clock::now(); });
  event->progress = queue.progress();
  event->count = queue.pushed();
}

std::shared_ptr<backend::Event> Stream::record(backend::EventUse use) {
  auto event = std::make_shared<Event>();
  mark(event, use);
  return event;
}

void Stream::wait(const std::shared_ptr<backend::Event>& event) {
  if (!event->done()) queue.push([event] { event->wait(); });
}

void Stream::raise_fault() {
  if (const std::exception_ptr fault = queue.take_fault()) std::rethrow_exception(fault);
}

}  // namespace tercet::emulator
