#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string_view>
#include <type_traits>

#include "backends/cuda/api.h"

namespace tercet::backend::cuda {

/// A GPU's primary context, which other CUDA libraries in the process share. It lasts as long as the process.
class Context {
 public:
  explicit Context(CUdevice device) : device(device) {}

  /// Throws DeviceUnavailableError.
  void start();

  CUcontext handle() const { return handle_; }
  int attribute(CUdevice_attribute which) const;

  void check(CUresult result, std::string_view operation) {
    if (result != CUDA_SUCCESS) raise(result, operation);
  }

  /// For waits, which end on any error and leave the reporting to `raise_fault`.
  void note(CUresult result) noexcept;
  void raise_fault() const;

  const CUdevice device;

 private:
  [[noreturn]] void raise(CUresult result, std::string_view operation);

  std::once_flag started_;
  CUcontext handle_ = nullptr;
  std::atomic<CUresult> first_fault_ = CUDA_SUCCESS;
};

/// Makes a context current, and then restores the caller's.
class Current {
 public:
  explicit Current(const Context& context) : wanted_(context.handle()) {
    api().cuCtxGetCurrent(&previous_);
    if (previous_ != wanted_) api().cuCtxSetCurrent(wanted_);
  }
  ~Current() {
    if (previous_ != wanted_) api().cuCtxSetCurrent(previous_);
  }
  Current(const Current&) = delete;
  Current& operator=(const Current&) = delete;

 private:
  CUcontext wanted_;
  CUcontext previous_ = nullptr;
};

/// Owns a driver handle, which `destroy` frees with the context current. Without `destroy` it only borrows.
template <class Handle>
class Owned {
 public:
  Owned(const Context& context, CUresult (*destroy)(Handle), Handle handle = {})
      : context_(context), destroy_(destroy), handle_(handle) {}
  ~Owned() {
    if (handle_ == Handle{} || destroy_ == nullptr) return;
    const Current current(context_);
    destroy_(handle_);
  }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;

  Handle get() const { return handle_; }
  Handle* out() { return &handle_; }

 private:
  const Context& context_;
  CUresult (*destroy_)(Handle);
  Handle handle_;
};

}  // namespace tercet::backend::cuda
