#pragma once

#include <memory>
#include <ranges>
#include <string>
#include <string_view>

#include "tercet/blas.h"
#include "tercet/buffer.h"
#include "tercet/compile_options.h"
#include "tercet/device_info.h"
#include "tercet/fft.h"
#include "tercet/kernel.h"
#include "tercet/pipeline.h"
#include "tercet/recording.h"

namespace tercet {

/// An open GPU or emulator. Every handle in this library may be copied, and used from any thread at any time.
class TERCET_API Device {
 public:
  /// Every device, and the reason for each back end that has none.
  static DeviceList list();

  /// Takes "cuda", "opencl", "cuda:1", "opencl:nvidia" (a part of the name), "gpu", "emulator", "emulator:strict",
  /// "emulator:fast", or a comma-separated order of preference. With no selector it takes TERCET_DEVICE if that is
  /// set, else "gpu,emulator".
  static Device open(std::string_view selector = {}, const DeviceOptions& options = {});

  /// Opens a device of the caller's own `cl_context`, so that the context's buffers and queues can be wrapped.
  static Device open_opencl(const NativeDevice& native, const DeviceOptions& options = {});

  const DeviceInfo& info() const;
  MemoryUsage memory_usage() const;

  // A new buffer is ready for use on every stream.

  AnyBuffer allocate(const Element& element, const Shape& shape, const Stream& stream = {}) const;
  AnyBuffer allocate_uninitialized(const Element& element, const Shape& shape, const Stream& stream = {}) const;
  AnyBuffer upload(const Element& element, const Shape& shape, HostInput source, const Stream& stream = {}) const;

  /// Zeros.
  template <DeviceValue T>
  Buffer<T> allocate(const Shape& shape, const Stream& stream = {}) const {
    return Buffer<T>(allocate(element_of<T>(), shape, stream));
  }

  template <DeviceValue T>
  Buffer<T> allocate_uninitialized(const Shape& shape, const Stream& stream = {}) const {
    return Buffer<T>(allocate_uninitialized(element_of<T>(), shape, stream));
  }

  template <std::ranges::contiguous_range Range, class T = std::ranges::range_value_t<Range>>
  Buffer<T> upload(const Range& source, const Stream& stream = {}) const {
    return Buffer<T>(upload(element_of<T>(), std::ranges::ssize(source), HostInput(source), stream));
  }

  /// Zeros.
  AnyPinnedBuffer allocate_pinned(const Element& element, std::int64_t count) const;

  template <DeviceValue T>
  PinnedBuffer<T> allocate_pinned(std::int64_t count) const {
    return PinnedBuffer<T>(allocate_pinned(element_of<T>(), count));
  }

  /// Pins the caller's memory, which starts on a page and shares none with other data. Once the device has let go of
  /// it and no handle is left, `memory` is released, on any thread.
  AnyPinnedBuffer pin(const Element& element, std::int64_t count, std::shared_ptr<void> memory) const;

  /// OpenCL C 1.2, which runs on every device.
  KernelModule compile(std::string_view source, const CompileOptions& options = {}) const;
  /// CUDA C++, for CUDA and the emulator.
  KernelModule compile_cuda(std::string_view source, const CompileOptions& options = {}) const;
  /// A .cl, .cu, .ptx, .cubin or .fatbin file.
  KernelModule load(const std::string& path, const CompileOptions& options = {}) const;
  /// The same, for a file that is already in memory.
  KernelModule load_from_memory(const std::string& name, std::string_view contents,
                                const CompileOptions& options = {}) const;

  FftPlan plan_fft(const FftSpec& spec) const;
  Convolution plan_convolution(const Element& element, const Shape& signal, const Shape& kernel,
                               ConvolutionMode mode = ConvolutionMode::full) const;
  Blas blas() const;

  Stream default_stream() const;
  Stream create_stream() const;
  Pipeline pipeline(const PipelineSpec& spec) const;

  Recording start_recording() const;

  /// Records the work that `work` queues on the stream it is given.
  template <std::invocable<const Stream&> Work>
  Recording record(const Work& work) const {
    Recording recording = start_recording();
    work(recording.stream());
    recording.finish();
    return recording;
  }

  NativeDevice native_handle() const;
  /// Memory or a stream of the caller's, who keeps it alive until the work queued with it is done.
  AnyBuffer wrap(const NativeBuffer& native, const Element& element, const Shape& shape) const;
  Stream wrap_stream(std::uintptr_t native) const;

  template <DeviceValue T>
  Buffer<T> wrap(const NativeBuffer& native, const Shape& shape) const {
    return Buffer<T>(wrap(native, element_of<T>(), shape));
  }

  /// Waits for all of the device's streams, and raises a kernel's fault if there was one.
  void synchronize() const;

  /// Waits, then returns and forgets what kernels have printed; see `DeviceOptions::capture_output`.
  std::string take_output() const;

  /// Waits, then frees all that the device owns.
  void close() const noexcept;

 private:
  friend detail::Access;
  explicit Device(std::shared_ptr<detail::DeviceState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::DeviceState> state_;
};

}  // namespace tercet
