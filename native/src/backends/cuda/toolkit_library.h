#pragma once

#include "platform/shared_library.h"

namespace tercet::backend::cuda {

/// One of NVIDIA's libraries that users install themselves.
struct ToolkitLibrary {
  const char* name;
  const char* file_in_cuda_12;
  const char* file_in_cuda_13;
  const char* any_symbol;

  /// The newest that the driver can run. Throws DeviceUnavailableError, as `require` does.
  platform::SharedLibrary load() const;

  /// Fails if `library` did not load, or lacked an entry point.
  void require(const platform::SharedLibrary& library) const;
};

inline constexpr ToolkitLibrary cufft_library = {"cuFFT", "libcufft.so.11", "libcufft.so.12", "cufftCreate"};
inline constexpr ToolkitLibrary cublas_library = {"cuBLAS", "libcublas.so.12", "libcublas.so.13", "cublasCreate_v2"};

}  // namespace tercet::backend::cuda
