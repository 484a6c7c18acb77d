#pragma once

#include <memory>

#include "timed.h"
#include "vendor/vendor.h"

// What the baselines on CUDA share.

namespace tercet::bench::plain {

using vendor::check;
using vendor::cuda;

/// Makes the GPU current, as it stays from then on: a plain program does this once too.
inline CUstream stream() {
  static CUstream made = required([] {
    vendor::use_first_gpu();
    CUstream created = nullptr;
    check(cuda().cuStreamCreate(&created, CU_STREAM_NON_BLOCKING));
    return created;
  });
  return made;
}

inline void wait() { check(cuda().cuStreamSynchronize(stream())); }
inline void wait_for_default_stream() { check(cuda().cuStreamSynchronize(nullptr)); }

inline CUdeviceptr address(const std::shared_ptr<void>& memory) { return reinterpret_cast<CUdeviceptr>(memory.get()); }

template <class T>
T* as(const std::shared_ptr<void>& memory) {
  return static_cast<T*>(memory.get());
}

inline std::shared_ptr<void> on_device(std::int64_t bytes) {
  stream();
  CUdeviceptr memory = 0;
  check(cuda().cuMemAlloc(&memory, bytes));
  check(cuda().cuMemsetD8(memory, 0, bytes));
  check(cuda().cuCtxSynchronize());
  return {vendor::pointer<void>(memory), [memory](void*) { cuda().cuMemFree(memory); }};
}

}  // namespace tercet::bench::plain
