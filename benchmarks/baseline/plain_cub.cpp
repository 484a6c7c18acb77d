#include <dlfcn.h>

#include <cstdio>
#include <filesystem>
#include <span>

#include "plain.h"
#include "plain_cuda.h"
#include "platform/embedded.h"
#include "platform/shared_library.h"

namespace tercet {
std::span<const EmbeddedFile> cub_sources();
}

namespace tercet::bench::plain {
namespace {

using CubRun = int(const char* work, void* temporary, std::size_t* temporary_bytes, void* input, void* output,
                   int count, CUstream stream);

/// CUB is templates that only nvcc compiles, so the first run on a GPU builds them, beside this library.
CubRun* load_cub() {
  const std::string_view source = cub_sources().front().contents;
  Dl_info self{};
  dladdr(reinterpret_cast<void*>(&load_cub), &self);
  const auto path = std::filesystem::absolute(self.dli_fname)
                        .replace_filename("libcub_" + std::to_string(std::hash<std::string_view>()(source)) + ".so");
  if (!exists(path)) {
    setenv("CUB_LIBRARY", path.c_str(), 1);  // NOLINT(concurrency-mt-unsafe): no other thread reads the environment
    const std::string command =
        "nvcc -O3 -std=c++17 -arch=native -shared -Xcompiler -fPIC -o \"$CUB_LIBRARY\" -x cu - <<'END'\n" +
        std::string(source) + "END\n";
    // NOLINTNEXTLINE(bugprone-command-processor): the command is fixed text
    if (std::FILE* nvcc = popen(command.c_str(), "r")) pclose(nvcc);
  }
  return reinterpret_cast<CubRun*>(platform::SharedLibrary({path}).symbol("cub_run"));
}

}  // namespace

Round cub(const std::string& work, std::int64_t count) {
  CUstream on = stream();
  static CubRun* const run = load_cub();
  if (run == nullptr) throw Unavailable("nvcc is not on the PATH, or could not build the CUB baseline");
  const auto call = [=, input = on_device(count * 8), output = on_device(count * 8)](void* memory, std::size_t bytes) {
    check(run(work.c_str(), memory, &bytes, input.get(), output.get(), static_cast<int>(count), on));
    return bytes;
  };
  const std::size_t bytes = call(nullptr, 0);
  return timed([=, temporary = on_device(static_cast<std::int64_t>(bytes))] { call(temporary.get(), bytes); }, wait);
}

}  // namespace tercet::bench::plain
