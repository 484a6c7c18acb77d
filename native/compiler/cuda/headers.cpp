#include "cuda/headers.h"

#include <llvm/ADT/StringExtras.h>

#include <array>

#include "files.h"

namespace tercet::compiler {
namespace {

constexpr std::string_view portable_folder = "cuda/portable/";

struct Aliases {
  std::string_view file;
  llvm::StringRef names;
};

constexpr std::array<Aliases, 9> aliases = {{
    {"cuda/portable/tercet/c_library.h",
     "assert.h cassert cfloat climits cmath cstddef cstdio cstdlib cstring ctime float.h limits.h math.h stdbool.h "
     "stddef.h stdio.h stdlib.h string.h time.h builtin_types.h cuda_runtime.h cuda_runtime_api.h "
     "device_atomic_functions.h device_functions.h device_launch_parameters.h driver_types.h host_defines.h "
     "math_functions.h vector_functions.h vector_types.h"},
    {"cuda/portable/tercet/integers.h", "cinttypes cstdint inttypes.h stdint.h sys/types.h cuda.h"},
    {"cuda/portable/tercet/complex.h", "cuComplex.h cublas.h cublas_v2.h cufft.h cufftXt.h"},
    {"cuda/portable/tercet/constants.h", "math_constants.h"},
    {"cuda/portable/tercet/limits.h", "limits"},
    {"cuda/portable/tercet/type_traits.h", "type_traits"},
    {"cuda/portable/tercet/utility.h", "algorithm initializer_list new utility"},
    {"cuda/toolkit/cuda_std.h",
     "cuda/std/cassert cuda/std/cfloat cuda/std/climits cuda/std/cmath cuda/std/cstddef cuda/std/cstdint "
     "cuda/std/limits cuda/std/type_traits cuda/std/utility"},
    {"cuda/toolkit/collectives.h", "cooperative_groups/reduce.h cooperative_groups/scan.h"},
}};

}  // namespace

std::string_view resolve_alias(std::string_view path) {
  if (!path.starts_with(portable_folder)) return path;
  const llvm::StringRef name = path.substr(portable_folder.size());
  for (const Aliases& group : aliases) {
    if (llvm::is_contained(llvm::split(group.names, ' '), name)) return group.file;
  }
  return path;
}

std::optional<std::string_view> portable_name(std::string_view path) {
  llvm::StringRef name = path;
  if (!name.consume_front(built_in_folder) || !name.consume_front(portable_folder)) return std::nullopt;
  return name;
}

}  // namespace tercet::compiler
