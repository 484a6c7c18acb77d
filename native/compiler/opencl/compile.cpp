#include "host/lower.h"
#include "languages.h"
#include "link.h"
#include "opencl/block_use.h"
#include "opencl/ptx.h"
#include "opencl/rewrite.h"
#include "signatures.h"

namespace tercet::compiler {
namespace {

std::unique_ptr<Unit> parse(compile::Request request, Files& files) {
  auto unit = std::make_unique<Unit>(request, files);
  if (unit->errors().empty()) return unit;
  // A branch for one of the device's extensions may call functions that only its driver knows.
  if (!request.opencl_extensions.empty()) {
    request.opencl_extensions.clear();
    auto portable = std::make_unique<Unit>(request, files);
    if (portable->errors().empty()) return portable;
  }
  report(unit->errors());
}

}  // namespace

compile::Program compile_opencl(const compile::Request& request, Files& files) {
  const std::unique_ptr<Unit> unit = parse(request, files);
  compile::Program program;
  for (const clang::FunctionDecl* kernel : find_kernels(*unit)) {
    program.kernels.push_back(signature_of(*unit, *kernel));
    find_block_use(*unit, *kernel, request.target, program.kernels.back());
  }
  llvm::Module& module = unit->finish_module();
  measure_shared_memory(module, program);

  if (request.target == compile::Target::opencl) {
    program.code = rewrite_for_driver(*unit, request, program);
    return program;
  }
  link(module, request.target, program);
  if (request.target == compile::Target::cuda) {
    lower_for_cuda(module, request, program);
  } else {
    lower_for_host(module, request, program);
  }
  return program;
}

}  // namespace tercet::compiler
