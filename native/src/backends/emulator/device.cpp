#include <limits>

#include "backends/backend.h"
#include "backends/emulator/fft.h"
#include "backends/emulator/module.h"
#include "backends/emulator/stream.h"
#include "backends/emulator/strict_stream.h"
#include "backends/emulator/workers.h"
#include "core/text.h"
#include "platform/system.h"

namespace tercet::emulator {
namespace {

class Device : public backend::Device {
 public:
  Device(Mode mode, compile::Target target, const DeviceOptions& options) : machine_(mode, options), target_(target) {}

  backend::Traits traits() const override {
    return {.target = target_, .is_host = true, .inline_upload_bytes = inline_bytes};
  }

  NativeDevice native_handle() const override { return {}; }

  std::unique_ptr<backend::Memory> allocate(std::int64_t bytes) override {
    const std::shared_ptr<void> owner = allocate_bytes(bytes);
    return std::make_unique<Memory>(machine_, make_allocation(owner.get(), bytes, owner));
  }

  std::unique_ptr<backend::Memory> wrap(const NativeBuffer& native, std::int64_t bytes) override {
    const auto* start = reinterpret_cast<const void*>(native.handle);
    return std::make_unique<Memory>(machine_, make_allocation(start, native.offset + bytes, nullptr));
  }

  std::unique_ptr<backend::PinnedMemory> allocate_pinned(std::int64_t bytes) override {
    const std::shared_ptr<void> owner = allocate_bytes(bytes);
    return std::make_unique<PinnedMemory>(machine_, owner.get(), bytes, owner);
  }

  std::unique_ptr<backend::PinnedMemory> pin(void* memory, std::int64_t bytes) override {
    return std::make_unique<PinnedMemory>(machine_, memory, bytes, nullptr);
  }

  std::unique_ptr<backend::Stream> create_stream() override {
    if (machine_.mode == Mode::strict) return create_strict_stream(machine_);
    return std::make_unique<Stream>(machine_);
  }

  std::unique_ptr<backend::Stream> wrap_stream(std::uintptr_t) override {
    detail::fail("wrap_stream", "the emulator has no native streams; use create_stream");
  }

  std::unique_ptr<backend::Module> load(compile::Program& program, compile::Language) override {
    return std::make_unique<Module>(machine_, program.code);
  }

  std::unique_ptr<backend::FftPlan> plan_fft(const backend::FftProblem& problem) override {
    return emulator::plan_fft(problem);
  }

  std::string take_output() override { return machine_.output.take(); }

 private:
  Machine machine_;
  compile::Target target_;
};

backend::Candidate candidate(const char* id, const char* name, Mode mode, compile::Target target) {
  DeviceInfo info;
  info.id = id;
  info.name = name;
  info.backend = Backend::emulator;
  info.driver = "Tercet";
  info.memory_bytes = platform::physical_memory_bytes();
  info.max_allocation_bytes = info.memory_bytes;
  info.compute_units = mode == Mode::strict ? 1 : worker_count();
  info.max_threads_per_block = max_threads;
  info.max_shared_bytes = max_shared_bytes;
  info.max_block = {max_threads, max_threads, 64};
  info.max_grid = {std::numeric_limits<std::int32_t>::max(), 65535, 65535};
  return {info, [=](const DeviceOptions& options) { return std::make_unique<Device>(mode, target, options); }};
}

}  // namespace
}  // namespace tercet::emulator

namespace tercet::backend {

Discovery discover_emulator() {
  using compile::Target;
  using emulator::candidate;
  using emulator::Mode;
  return {{candidate("emulator", "Emulator (memory-safe)", Mode::checked, Target::emulator_checked),
           candidate("emulator:strict", "Emulator (finds races)", Mode::strict, Target::emulator_strict),
           candidate("emulator:fast", "Emulator (unchecked)", Mode::fast, Target::emulator_fast)}};
}

}  // namespace tercet::backend
