// Work that has no baseline, and is timed by the sweep alone.

#include <unistd.h>

#include <filesystem>

#include "work.h"

namespace tercet::bench {
namespace {

constexpr const char* scale_kernel = "kernel void scale(global float* x, float a) { x[get_global_id(0)] *= a; }";
constexpr const char* shift_kernel = R"(kernel void shift(IMAGE_src_TYPE src, IMAGE_dst_TYPE dst) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  WRITE_IMAGE(dst, at, READ_IMAGE(src, 0, at + 1).x);
})";

Work on_square(const std::string& work, const Device& gpu, std::int64_t side) {
  const auto x = view<float>(gpu, {side, side});
  const auto y = view<float>(gpu, {side, side});
  if (work == "copy_region") return [=, box = Region{{side, side - 16}, {0, 16}, {}}] { x.copy_region_to(y, box); };
  return [=, shift = ImageKernel(gpu, shift_kernel, "shift")] {
    shift.launch(Grid::over(y), arg("src", x), arg("dst", y));
  };
}

Work on_file(const std::string& work, const Device& gpu, const AnyBuffer& x) {
  const auto remove = [](const std::string* path) {
    unlink(path->c_str());
    delete path;
  };
  const std::string name = "tercet-sweep-" + std::to_string(getpid()) + ".npy";
  const std::shared_ptr<std::string> path(new std::string(std::filesystem::temp_directory_path() / name), remove);
  save_npy(x, *path);
  if (work == "save_npy") return [=] { save_npy(x, *path); };
  return [=] { load_npy(gpu, *path).close(); };
}

Work through_pipeline(const Device& gpu, std::int64_t size) {
  return [=, array = std::vector<float>(size, 1)]() mutable {
    gpu.pipeline(PipelineSpec::of<float>()).run(HostInput(array), HostOutput(array), [](const Chunk& chunk) {
      chunk.input.copy_to(chunk.output, chunk.stream);
    });
  };
}

}  // namespace

Work prepare_sweep(const std::string& work, const Device& gpu, std::int64_t size) {
  if (work == "view") return [x = view<float>(gpu, 2)] { x.slice(1, 1); };
  if (work == "event") return [stream = gpu.default_stream()] { stream.record(); };
  if (work == "allocate_zeros") return [=] { gpu.allocate<float>(size).close(); };
  if (work == "fill") return [x = view<float>(gpu, size)] { x.fill(1); };
  if (work == "copy") return [x = view<float>(gpu, size), y = gpu.allocate<float>(size)] { x.copy_to(y); };
  if (work == "user_kernel") {
    return [x = view<float>(gpu, size), module = gpu.compile(scale_kernel)] {
      module.launch("scale", Grid::over(x), x, 2);
    };
  }
  if (work == "copy_region" || work == "image_kernel") return on_square(work, gpu, size);
  if (work == "save_npy" || work == "load_npy") return on_file(work, gpu, view<float>(gpu, size));
  return work == "pipeline" ? through_pipeline(gpu, size) : Work();
}

}  // namespace tercet::bench
