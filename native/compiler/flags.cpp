#include "flags.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "files.h"

namespace tercet::compiler {
namespace {

using compile::Request;
using compile::Target;
using detail::cat;
using Flags = std::vector<std::string>;

constexpr int emulated_architecture = 70;

constexpr std::string_view portable_extensions =
    "cl_khr_fp64 cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics cl_khr_int64_base_atomics "
    "cl_khr_int64_extended_atomics";

int architecture(const Request& request) {
  return request.target == Target::cuda ? request.cuda_architecture : emulated_architecture;
}

void add(Flags& flags, std::initializer_list<std::string> more) { flags.insert(flags.end(), more); }

void add_opencl_flags(Flags& flags, const Request& request) {
  add(flags, {"-xcl", "-cl-std=CL1.2", "-finclude-default-header", "-fdeclare-opencl-builtins",
              "-D__OPENCL_VERSION__=120", "-U__CUDA_ARCH__", "-isystem", cat(built_in_folder, "opencl"), "-isystem",
              cat(built_in_folder), "-include", cat(built_in_folder, "opencl/assert.h")});
  if (request.target != Target::cuda) add(flags, {"-U__NVPTX__", "-U__PTX__"});

  const bool knows_device = request.target == Target::opencl && !request.opencl_extensions.empty();
  llvm::SmallVector<llvm::StringRef> extensions;
  llvm::SplitString(knows_device ? request.opencl_extensions : portable_extensions, extensions);
  flags.emplace_back("-cl-ext=-all,+cl_clang_storage_class_specifiers");
  for (const std::string_view extension : extensions) add(flags, {cat("-cl-ext=+", extension), cat("-D", extension)});
}

void add_cuda_flags(Flags& flags, const Request& request) {
  add(flags, {"-xcuda", "-fcuda-is-device", "-std=c++17", "-fgnu-keywords", "-fno-builtin", "-fno-rtti",
              "-fcuda-allow-variadic-functions", "-fcxx-exceptions", "-fno-threadsafe-statics"});
  // What NVIDIA's compilers let pass.
  add(flags, {"-Wno-c++11-narrowing", "-Wno-register", "-Wno-reserved-user-defined-literal"});
  // Conditions in the source must go the same way here as in NVRTC.
  add(flags, {"-U__clang__", "-U__CUDA_ARCH__", cat("-D__CUDA_ARCH__=", architecture(request) * 10)});
  // These come before the user's folders, among which a CUDA Toolkit's may be.
  add(flags, {"-I", cat(built_in_folder, "cuda/portable"), "-I", cat(built_in_folder, "cuda/toolkit"), "-include",
              cat(built_in_folder, "cuda/prelude/all.h")});
}

}  // namespace

std::string ptx_processor(const Request& request) {
  constexpr std::array known = {90, 89, 86, 80, 75, 70, 61, 60, 50};
  const auto* newest = std::ranges::find_if(known, [&](int candidate) { return candidate <= architecture(request); });
  return cat("sm_", newest != known.end() ? *newest : known.back());
}

std::string target_macro(Target target) {
  if (is_emulator(target)) return "__TERCET_EMULATOR__";
  return target == Target::cuda ? "__TERCET_CUDA__" : "__TERCET_OPENCL__";
}

std::string define_directives(const CompileOptions& options) {
  std::string text;
  for (const auto& [macro, definition] : options.defines) text += cat("#define ", macro, ' ', definition, '\n');
  return text;
}

Flags clang_flags(const Request& request) {
  Flags flags = {"-triple",  "nvptx64-nvidia-cuda", "-target-cpu", ptx_processor(request), "-target-feature",
                 ptx_version};
  add(flags, {"-O2", "-disable-llvm-passes", "-ffp-contract=fast-honor-pragmas", "-nostdsysteminc", "-nobuiltininc",
              "-debug-info-kind=line-tables-only", "-fdebug-compilation-dir=.", "-w", "-fno-spell-checking",
              "-D" + target_macro(request.target)});
  add(flags, {"-I", cat(memory_folder)});
  if (request.language == compile::Language::cuda) {
    add_cuda_flags(flags, request);
  } else {
    add_opencl_flags(flags, request);
  }
  if (request.options.defines.contains("NDEBUG")) flags.emplace_back("-DNDEBUG");
  add(flags, {"-include", defines_file});
  for (const std::string& directory : request.options.include_directories) {
    add(flags, {"-I", directory.starts_with('=') ? "./" + directory : directory});  // "=" would mean the system root.
  }
  return flags;
}

}  // namespace tercet::compiler
