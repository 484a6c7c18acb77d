#include <llvm-c/Target.h>
#include <llvm/Support/MemoryBuffer.h>

#include <cstdio>

#include "languages.h"
#include "platform/process.h"
#include "reply.h"
#include "tercet/error.h"

namespace tercet::compiler {
namespace {

constexpr std::int64_t stack_bytes = std::int64_t{64} << 20;

void initialize_targets() {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
}

[[noreturn]] void serve(const compile::Job& job) {
  reply_to_fatal_errors();
  initialize_targets();
  try {
    Files files(job.request.options);
    compile::Program program =
        job.request.language == compile::Language::cuda ? compile_cuda(job, files) : compile_opencl(job.request, files);
    finish({{}, std::move(program), files.dependencies()});
  } catch (const CompileError& error) {
    give_up({error.what(), error.file(), error.line()});
  } catch (const std::exception& error) {
    give_up({error.what()});
  }
}

}  // namespace
}  // namespace tercet::compiler

int main(int argument_count, char**) {
  using namespace tercet;
  compile::Job job;
  if (argument_count == 1) {
    platform::confine_this_process(compile::max_compiler_memory_bytes);
    const auto input = llvm::MemoryBuffer::getSTDIN();
    if (input && decode((*input)->getBuffer(), job)) {
      platform::run_while_wanted(compiler::stack_bytes, [&] { compiler::serve(job); });
    }
  }
  std::fputs("tercetc is Tercet's kernel compiler. Only the library of the same version can run it.\n", stderr);
  return 2;
}
