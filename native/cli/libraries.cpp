#include "libraries.h"

#include <filesystem>

#include "backends/cuda/toolkit_library.h"
#include "backends/shipped_library.h"
#include "compile/build.h"
#include "compile/toolkit.h"
#include "core/text.h"
#include "platform/identity.h"

namespace tercet::cli {
namespace {

std::string find_compiler() {
  compile::Request request;
  request.target = compile::Target::emulator_fast;
  request.options.name = "empty.cl";
  compile::build(request);
  return "it runs";
}

std::string find_nvrtc() {
  const compile::Toolkit& toolkit = compile::find_toolkit();
  return detail::cat(toolkit.nvrtc_version / 100, '.', toolkit.nvrtc_version % 100);
}

/// The file's real name ends in its version.
template <const backend::cuda::ToolkitLibrary& library>
std::string find_in_toolkit() {
  return std::filesystem::canonical(platform::binary_path(library.load().symbol(library.any_symbol)));
}

std::string find_shipped(const char* file) {
  backend::load_shipped_library(file);
  return "it loads";
}

Library probe(const char* name, const char* purpose, std::string (*find)()) {
  try {
    return {name, purpose, find(), {}};
  } catch (const std::exception& error) {
    const std::string message = error.what();
    return {name, purpose, {}, message.substr(message.find(' ', message.find(':')) + 1)};
  }
}

}  // namespace

std::vector<Library> find_libraries() {
  return {probe("tercetc", "kernels on every device", find_compiler),
          probe("NVRTC", "CUDA C++ on CUDA", find_nvrtc),
          probe("cuFFT", "FFT on CUDA", find_in_toolkit<backend::cuda::cufft_library>),
          probe("cuBLAS", "BLAS on CUDA", find_in_toolkit<backend::cuda::cublas_library>),
          probe("CLBlast", "BLAS on OpenCL", [] { return find_shipped("libtercet_clblast.so"); }),
          probe("OpenBLAS", "BLAS on the emulator", [] { return find_shipped("libtercet_openblas.so"); })};
}

}  // namespace tercet::cli
