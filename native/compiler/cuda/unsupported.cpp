#include "cuda/unsupported.h"

#include <llvm/Support/Regex.h>

#include <array>

#include "core/text.h"
#include "cuda/outline.h"

namespace tercet::compiler {
namespace {

struct Feature {
  llvm::Regex names;
  std::string_view subject;
  std::string_view remedy;
};

constexpr std::string_view use_a_branch = "put an alternative under #ifdef __TERCET_EMULATOR__";

}  // namespace

std::string explain_unsupported(const clang::Token& token) {
  if (token.is(clang::tok::lesslessless)) {
    return "dynamic parallelism (a launch from a kernel) is not supported; launch from the host";
  }
  if (token.is(clang::tok::kw_asm)) return detail::cat("inline PTX is not supported on the emulator; ", use_a_branch);
  static const std::array<Feature, 9> features = {{
      {llvm::Regex("^((tex|surf)([123]D|Cubemap).*|cuda(Texture|Surface)Object_t)$"), "textures and surfaces are",
       "read from a buffer"},
      {llvm::Regex("^(nvcuda|wmma)$"), "tensor core operations (wmma) are", use_a_branch},
      {llvm::Regex("^(__)?nv_(bfloat16|fp[468]).*$"), "bfloat16 and 8-bit floats are", "use float or __half"},
      {llvm::Regex("^(cub|thrust)$"), "CUB and Thrust are", use_a_branch},
      {llvm::Regex("^curand.*$"), "cuRAND is", use_a_branch},
      {llvm::Regex("^(memcpy_async|__pipeline_.*|make_pipeline)$"), "asynchronous copies are", use_a_branch},
      {llvm::Regex("^(this_cluster|cluster_group)$"), "thread block clusters are", use_a_branch},
      {llvm::Regex("^block_tile_memory$"), "tiles of more than 32 threads are", use_a_branch},
      {llvm::Regex("^(atomic_ref|thread_scope_.*)$"), "the atomics and barriers of libcu++ are", use_a_branch},
  }};
  for (const Feature& feature : features) {
    if (feature.names.match(identifier(token))) {
      return detail::cat(feature.subject, " not supported on the emulator; ", feature.remedy);
    }
  }
  return {};
}

}  // namespace tercet::compiler
