#include "reply.h"

#include <llvm/Support/ErrorHandling.h>

#include <cstdio>
#include <cstdlib>
#include <new>

#include "core/text.h"

namespace tercet::compiler {
namespace {

[[noreturn]] void send(const std::string& bytes) {
  const bool sent = std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() && std::fflush(stdout) == 0;
  std::_Exit(sent ? EXIT_SUCCESS : EXIT_FAILURE);
}

}  // namespace

void finish(const compile::Reply& reply) { send(encode(reply)); }

void give_up(const compile::Failure& failure) { finish({failure}); }

void reply_to_fatal_errors() {
  static const std::string out_of_memory = encode(compile::Reply{compile::Failure{
      detail::cat("the compiler ran out of memory (its limit is ", compile::max_compiler_memory_bytes >> 30,
                  " GiB); look for macros or templates that expand without end, and for huge arrays")}});
  std::set_new_handler([] { send(out_of_memory); });
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { send(out_of_memory); });
  llvm::install_fatal_error_handler([](void*, const char* reason, bool) {
    give_up({detail::cat("the code generator does not support something in this source: ", reason)});
  });
}

}  // namespace tercet::compiler
