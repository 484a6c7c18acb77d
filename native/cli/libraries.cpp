#include "libraries.h"

#include "compile/build.h"
#include "compile/toolkit.h"
#include "core/text.h"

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
  return {probe("tercetc", "kernels on every device", find_compiler), probe("NVRTC", "CUDA C++ on CUDA", find_nvrtc)};
}

}  // namespace tercet::cli
