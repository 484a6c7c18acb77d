#include "backends/emulator/strict_stream.h"

#include <utility>

#include "backends/emulator/blas.h"
#include "backends/emulator/faults.h"
#include "backends/emulator/fft.h"
#include "backends/emulator/grid_run.h"
#include "backends/emulator/stream.h"
#include "core/text.h"

namespace tercet::emulator {
namespace {

using backend::View;

class StrictEvent : public Event {
 public:
  StrictEvent(Machine& machine, VectorClock clock) : clock(std::move(clock)), machine_(machine) {}

  void observed() override {
    const std::scoped_lock lock(machine_.turn);
    clock.observe();
  }

  const VectorClock clock;

 private:
  Machine& machine_;
};

class StrictStream : public Stream {
 public:
  explicit StrictStream(Machine& machine) : Stream(machine) {
    const std::scoped_lock lock(machine.turn);
    timeline_->stream = machine.streams_created++;
  }

  void upload(const View& destination, const void* source) override {
    perform("an upload", [&] {
      Stream::upload(destination, source);
      write(destination);
    });
  }

  void download(void* destination, const View& source) override {
    perform("a download", [&] {
      Stream::download(destination, source);
      touch(source, Use::read);
    });
  }

  void copy(const View& destination, const View& source) override {
    perform("a copy", [&] {
      Stream::copy(destination, source);
      note_copy(destination, source);
    });
  }

  void copy_box(const backend::BoxView& destination, const backend::BoxView& source, const Dim3& extent) override {
    perform("a region copy", [&] {
      Stream::copy_box(destination, source, extent);
      for (std::int64_t slice = 0; slice < extent[2]; ++slice) {
        for (std::int64_t row = 0; row < extent[1]; ++row) {
          const auto part = [&](const backend::BoxView& box) {
            return box.view.part(slice * box.slice_pitch + row * box.row_pitch, extent[0]);
          };
          note_copy(part(destination), part(source));
        }
      }
    });
  }

  void fill(const View& destination, std::span<const std::byte> pattern) override {
    perform("a fill", [&] {
      Stream::fill(destination, pattern);
      write(destination);
    });
  }

  void transform(backend::FftPlan& plan, FftDirection direction, const View& input, const View& output,
                 const View& work_area) override {
    const auto& fft = static_cast<const FftPlan&>(plan);
    const bool forward = direction == FftDirection::forward;
    perform("an FFT", [&] {
      Stream::transform(plan, direction, input, output, work_area);
      touch(input.part(0, forward ? fft.signal_bytes : fft.spectrum_bytes),
            fft.is_real && !forward ? Use::write : Use::read);
      write(output.part(0, forward ? fft.spectrum_bytes : fft.signal_bytes));
    });
  }

  void blas(const backend::BlasCall& call) override {
    perform("a BLAS call", [&] {
      Stream::blas(call);
      visit_footprint(call, [&](const View& run, bool is_written) { is_written ? write(run) : touch(run, Use::read); });
    });
  }

  void launch(backend::Kernel& kernel, const backend::Launch& launch) override {
    perform(detail::cat("kernel ", static_cast<Kernel&>(kernel).signature.name), [&] {
      GridRun grid(machine, static_cast<Kernel&>(kernel), launch);
      queue.push([&grid] { grid.run(); });
      drain();
      grid.races->visit_footprint([&](Allocation& allocation, std::int64_t start, std::int64_t end, const Site& site) {
        const Use plain = writes(site.kind) ? Use::write : Use::read;
        const Use use = is_atomic(site.kind) ? Use::atomic : plain;
        note(allocation, {operation_, use, start, end, site.file, static_cast<int>(site.line)}, &grid);
      });
    });
  }

  std::shared_ptr<backend::Event> record(backend::EventUse use) override {
    const std::scoped_lock lock(machine.turn);
    auto event = std::make_shared<StrictEvent>(machine, clock_);
    mark(event, use);
    return event;
  }

  void wait(const std::shared_ptr<backend::Event>& event) override {
    const std::scoped_lock lock(machine.turn);
    clock_.join(static_cast<StrictEvent&>(*event).clock);
  }

  void synchronize() override {
    const std::scoped_lock lock(machine.turn);
    clock_.observe();
  }

 private:
  template <class Work>
  void perform(std::string name, const Work& work) {
    const std::scoped_lock lock(machine.turn);
    operation_ = std::make_shared<const Operation>(Operation{std::move(name), timeline_, clock_.advance(timeline_)});
    has_raced_ = false;
    try {
      work();
    } catch (...) {
      drain();
      throw;
    }
    drain();
  }

  void note(Allocation& allocation, const Touch& touch, const GridRun* grid) {
    if (allocation.is_polled) return;
    const std::optional<Touch> earlier = allocation.history.add(touch, clock_);
    if (!earlier || std::exchange(has_raced_, true)) return;
    queue.keep_fault(std::make_exception_ptr(stream_race(allocation, touch, *earlier, grid)));
  }

  void touch(const View& view, Use use) {
    note(*Memory::allocation_of(view), {operation_, use, view.offset, view.offset + view.bytes}, nullptr);
  }

  void write(const View& view) {
    touch(view, Use::write);
    Memory::allocation_of(view)->defined.define(view.offset, view.bytes);
  }

  void note_copy(const View& destination, const View& source) {
    touch(source, Use::read);
    touch(destination.part(0, source.bytes), Use::write);
    Memory::allocation_of(destination)
        ->defined.copy(destination.offset, Memory::allocation_of(source)->defined, source.offset, source.bytes);
  }

  std::shared_ptr<Timeline> timeline_ = std::make_shared<Timeline>();
  VectorClock clock_;
  std::shared_ptr<const Operation> operation_;
  bool has_raced_ = false;
};

}  // namespace

std::unique_ptr<backend::Stream> create_strict_stream(Machine& machine) {
  return std::make_unique<StrictStream>(machine);
}

}  // namespace tercet::emulator
