#include "cuda/nvrtc.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>
#include <nvrtc.h>

#include <filesystem>

#include "core/text.h"
#include "cuda/headers.h"
#include "embedded_files.h"
#include "files.h"
#include "flags.h"
#include "platform/shared_library.h"
#include "tercet/error.h"

#define TERCET_NVRTC_ENTRIES(X) \
  X(nvrtcAddNameExpression)     \
  X(nvrtcCompileProgram)        \
  X(nvrtcCreateProgram)         \
  X(nvrtcGetCUBIN)              \
  X(nvrtcGetCUBINSize)          \
  X(nvrtcGetErrorString)        \
  X(nvrtcGetLoweredName)        \
  X(nvrtcGetNumSupportedArchs)  \
  X(nvrtcGetPTX)                \
  X(nvrtcGetPTXSize)            \
  X(nvrtcGetProgramLog)         \
  X(nvrtcGetProgramLogSize)     \
  X(nvrtcGetSupportedArchs)

namespace tercet::compiler {
namespace {

using detail::cat;

constexpr std::size_t max_log_bytes = 8000;

struct Nvrtc {
  TERCET_NVRTC_ENTRIES(TERCET_DECLARE_ENTRY)

  explicit Nvrtc(const compile::Toolkit& toolkit) {
    // NVRTC asks for this by name, and its folder may not be on the search path.
    const platform::SharedLibrary built_ins(
        {std::filesystem::path(toolkit.nvrtc_path)
             .replace_filename(
                 cat("libnvrtc-builtins.so.", toolkit.nvrtc_version / 100, '.', toolkit.nvrtc_version % 100))});
    platform::SharedLibrary library({toolkit.nvrtc_path});
    if (library) {
      TERCET_NVRTC_ENTRIES(TERCET_BIND_ENTRY)
    }
    if (!library.error().empty()) throw CompileError("NVRTC did not load: " + library.error());
  }

  void check(nvrtcResult result) const {
    if (result != NVRTC_SUCCESS) throw CompileError(cat("NVRTC failed with ", nvrtcGetErrorString(result)));
  }

  std::vector<int> architectures() const {
    int count = 0;
    check(nvrtcGetNumSupportedArchs(&count));
    std::vector<int> known(count);
    check(nvrtcGetSupportedArchs(known.data()));
    return known;
  }

  template <class Size, class Read>
  std::string read(nvrtcProgram program, Size get_size, Read get_bytes) const {
    std::size_t size = 0;
    check(get_size(program, &size));
    std::string bytes(size, '\0');
    check(get_bytes(program, bytes.data()));
    return bytes;
  }

  nvrtcProgram create(const std::string& source) const {
    std::vector<std::string> names;
    std::vector<const char*> headers;
    for (const EmbeddedFile& file : kernel_headers()) {
      const std::string path = cat(built_in_folder, file.name);
      if (const auto name = portable_name(path)) {
        names.emplace_back(*name);
        headers.push_back(file.contents.data());
      }
    }
    nvrtcProgram program = nullptr;
    // NVRTC looks for headers beside the source, so that is put in a folder which does not exist.
    check(nvrtcCreateProgram(&program, source.c_str(), cat(built_in_folder, "source.cu").c_str(),
                             static_cast<int>(names.size()), headers.data(),
                             llvm::map_to_vector(names, std::mem_fn(&std::string::c_str)).data()));
    return program;
  }
};

/// A cubin if NVRTC knows the GPU, else PTX for the newest older one.
std::string architecture_of(const compile::Job& job, const std::vector<int>& known) {
  const int device = job.request.cuda_architecture;
  const auto newer = std::ranges::upper_bound(known, device);
  if (newer == known.begin()) {
    throw CompileError(cat("NVRTC ", job.toolkit.nvrtc_version / 100, " needs compute capability ", known.front() / 10,
                           '.', known.front() % 10, " and the GPU has ", device / 10, '.', device % 10,
                           "; install CUDA 12, or write the kernel in OpenCL C"));
  }
  return cat(newer[-1] == device ? "sm_" : "compute_", newer[-1]);
}

std::vector<std::string> options_for(const compile::Job& job, const std::string& architecture) {
  std::vector<std::string> options = {"--gpu-architecture=" + architecture,
                                      "--std=c++17",
                                      "--device-as-default-execution-space",
                                      "--device-int128",
                                      "--disable-warnings",
                                      "-D" + target_macro(compile::Target::cuda)};
  if (job.request.options.defines.contains("NDEBUG")) options.emplace_back("-DNDEBUG");
  // For a cache of its own, it would start the driver.
  if (job.toolkit.nvrtc_version >= 1209) options.emplace_back("--no-cache");
  for (const std::string& directory : job.toolkit.include_directories) options.push_back("-I" + directory);
  return options;
}

[[noreturn]] void report_log(const compile::Job& job, llvm::StringRef log) {
  std::string message = "NVRTC: " + log.take_front(max_log_bytes).rtrim(llvm::StringRef("\n \0", 3)).str();
  if (job.toolkit.include_directories.empty() && log.contains("open source file")) {
    message += "\nno CUDA Toolkit headers were found; set CUDA_PATH to the Toolkit's folder";
  }
  llvm::SmallVector<llvm::StringRef> place;
  int line = 0;
  if (!llvm::Regex(R"(^(.+)\(([0-9]+)\): [a-zA-Z ]*error)", llvm::Regex::Newline).match(log, &place) ||
      place[2].getAsInteger(10, line)) {
    throw CompileError(message);
  }
  throw CompileError(message, place[1].str(), line);
}

}  // namespace

compile::Program compile_with_nvrtc(const compile::Job& job, const std::string& source, compile::Program program) {
  const Nvrtc nvrtc(job.toolkit);
  nvrtcProgram handle = nvrtc.create(cat("#include <", common_header, ">\n", source));

  std::vector<std::pair<std::string, std::string*>> wanted;
  for (auto& kernel : program.kernels) {
    if (kernel.symbol.empty()) wanted.emplace_back('&' + kernel.name, &kernel.symbol);
  }
  for (auto& variable : program.variables) {
    if (variable.symbol.empty()) wanted.emplace_back('&' + variable.name, &variable.symbol);
  }
  for (const auto& [expression, symbol] : wanted) nvrtc.check(nvrtc.nvrtcAddNameExpression(handle, expression.c_str()));

  const std::string architecture = architecture_of(job, nvrtc.architectures());
  const std::vector<std::string> options = options_for(job, architecture);
  const nvrtcResult result = nvrtc.nvrtcCompileProgram(
      handle, static_cast<int>(options.size()), llvm::map_to_vector(options, std::mem_fn(&std::string::c_str)).data());
  if (result != NVRTC_SUCCESS) {
    const std::string log = nvrtc.read(handle, nvrtc.nvrtcGetProgramLogSize, nvrtc.nvrtcGetProgramLog);
    if (log.size() > 1) report_log(job, log);
    nvrtc.check(result);
  }

  for (const auto& [expression, symbol] : wanted) {
    const char* lowered = nullptr;
    nvrtc.check(nvrtc.nvrtcGetLoweredName(handle, expression.c_str(), &lowered));
    *symbol = lowered;
  }
  program.code = architecture.starts_with("sm_") ? nvrtc.read(handle, nvrtc.nvrtcGetCUBINSize, nvrtc.nvrtcGetCUBIN)
                                                 : nvrtc.read(handle, nvrtc.nvrtcGetPTXSize, nvrtc.nvrtcGetPTX);
  return program;
}

}  // namespace tercet::compiler
