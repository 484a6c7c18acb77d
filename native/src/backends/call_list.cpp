#include <cstring>
#include <stdexcept>

#include "backends/backend.h"
#include "backends/blas.h"

// Recording for back ends that have no graphs of their own.

namespace tercet::backend {
namespace {

struct CallList : Graph {
  std::vector<std::function<void(Stream&)>> calls;
};

/// A launch with its own copy of every value.
struct KeptLaunch {
  KeptLaunch(const Kernel& kernel, const Launch& original)
      : launch(original), arguments(original.arguments.begin(), original.arguments.end()), values(arguments.size()) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i].value == nullptr) continue;
      const auto* bytes = static_cast<const std::byte*>(arguments[i].value);
      values[i].assign(bytes, bytes + kernel.signature->parameters[i].type.size);
      arguments[i].value = values[i].data();
    }
    launch.arguments = arguments;
  }

  Launch launch;
  std::vector<Argument> arguments;
  std::vector<std::vector<std::byte>> values;
};

class CallRecorder : public Recorder {
 public:
  void copy(const View& destination, const View& source) override {
    add([=](Stream& stream) { stream.copy(destination, source); });
  }

  void copy_box(const BoxView& destination, const BoxView& source, const Dim3& extent) override {
    add([=](Stream& stream) { stream.copy_box(destination, source, extent); });
  }

  void fill(const View& destination, std::span<const std::byte> pattern) override {
    add([destination, kept = std::vector(pattern.begin(), pattern.end())](Stream& stream) {
      stream.fill(destination, kept);
    });
  }

  void launch(Kernel& kernel, const Launch& launch) override {
    add([&kernel, kept = std::make_shared<KeptLaunch>(kernel, launch)](Stream& stream) {
      stream.launch(kernel, kept->launch);
    });
  }

  void transform(FftPlan& plan, FftDirection direction, const View& input, const View& output,
                 const View& work_area) override {
    add([=, &plan](Stream& stream) { stream.transform(plan, direction, input, output, work_area); });
  }

  void blas(const BlasCall& call) override {
    add([call](Stream& stream) { stream.blas(call); });
  }

  std::unique_ptr<Graph> finish() override { return std::move(list_); }

  // The core refuses these on a recording.
  void upload(const View&, const void*) override { unreachable(); }
  void download(void*, const View&) override { unreachable(); }
  std::shared_ptr<Event> record(EventUse) override { unreachable(); }
  void wait(const std::shared_ptr<Event>&) override { unreachable(); }
  void synchronize() override { unreachable(); }
  void raise_fault() override { unreachable(); }
  std::uintptr_t native_handle() const override { unreachable(); }

 private:
  [[noreturn]] static void unreachable() { throw std::logic_error("record: this call cannot be recorded"); }

  void add(std::function<void(Stream&)> call) { list_->calls.push_back(std::move(call)); }

  std::unique_ptr<CallList> list_ = std::make_unique<CallList>();
};

}  // namespace

std::unique_ptr<Recorder> Device::create_recorder() { return std::make_unique<CallRecorder>(); }

void Stream::replay(Graph& graph) {
  for (const auto& call : static_cast<CallList&>(graph).calls) call(*this);
}

}  // namespace tercet::backend
