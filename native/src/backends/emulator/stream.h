#pragma once

#include "backends/backend.h"
#include "backends/emulator/machine.h"
#include "backends/emulator/queue.h"
#include "backends/emulator/spin.h"

namespace tercet::emulator {

/// Work of up to this size on an idle stream is done by the caller, which is quicker than waking a thread.
constexpr std::int64_t inline_bytes = 64 << 10;

class Event : public backend::Event {
 public:
  bool done() override { return progress->reached(count); }
  void wait() override { progress->wait(count); }
  double seconds_since(backend::Event& start) override;

  std::shared_ptr<Progress> progress;
  std::int64_t count = 0;
  Clock::time_point time;
};

class Stream : public backend::Stream {
 public:
  explicit Stream(Machine& machine) : machine(machine) {}

  void upload(const backend::View& destination, const void* source) override;
  void download(void* destination, const backend::View& source) override;
  void copy(const backend::View& destination, const backend::View& source) override;
  void copy_box(const backend::BoxView& destination, const backend::BoxView& source, const Dim3& extent) override;
  void fill(const backend::View& destination, std::span<const std::byte> pattern) override;
  void launch(backend::Kernel& kernel, const backend::Launch& launch) override;
  void transform(backend::FftPlan& plan, FftDirection direction, const backend::View& input,
                 const backend::View& output, const backend::View& work_area) override;
  void blas(const backend::BlasCall& call) override;

  std::shared_ptr<backend::Event> record(backend::EventUse use) override;
  void wait(const std::shared_ptr<backend::Event>& event) override;

  void synchronize() override { drain(); }
  void raise_fault() override;
  std::uintptr_t native_handle() const override { return 0; }

 protected:
  void mark(const std::shared_ptr<Event>& event, backend::EventUse use);
  void drain() { queue.progress()->wait(queue.pushed()); }

  Machine& machine;
  Queue queue;

 private:
  template <class Task>
  void run(std::int64_t bytes, Task task) {
    if (bytes <= inline_bytes && queue.idle()) {
      task();
    } else {
      queue.push(std::move(task));
    }
  }

  void copy_bytes(void* destination, const void* source, std::int64_t bytes);
};

}  // namespace tercet::emulator
