#include "core/code.h"

#include <algorithm>

#include "compile/build.h"
#include "core/device_state.h"
#include "core/log.h"
#include "platform/embedded.h"

namespace tercet {
std::span<const EmbeddedFile> built_in_kernel_files();
}

namespace tercet::detail {

std::shared_ptr<Code> load_code(std::string_view operation, DeviceState& device, compile::Request request) {
  using compile::Language;
  request.target = device.traits.target;
  request.cuda_architecture = device.traits.cuda_architecture;
  request.opencl_extensions = device.traits.opencl_extensions;
  if (request.language == Language::nvidia_binary && request.target != compile::Target::cuda) {
    fail(operation, request.options.name, " is NVIDIA's own code, which runs on CUDA alone and not on ", device.info.id,
         "; load the source instead");
  }
  if (request.language == Language::cuda && request.target == compile::Target::opencl) {
    fail(operation, "an OpenCL driver cannot run CUDA C++; open \"cuda\" or \"emulator\", or write ",
         request.options.name, " in OpenCL C, which runs on every device");
  }

  const std::string title = "compile " + request.options.name;
  const HostSpan span(title);
  const auto start = std::chrono::steady_clock::now();
  auto code = std::make_unique<Code>();
  if (request.language == Language::nvidia_binary) {
    code->program.code = std::move(request.source);
    code->program.has_signatures = false;
  } else {
    code->program = compile::build(request);
  }
  code->module = device.with_room([&] { return device.backend().load(code->program, request.language); });
  for (const compile::KernelSignature& signature : code->program.kernels) {
    code->kernels.push_back(code->module->kernel(signature));
    backend::Kernel& kernel = *code->kernels.back();
    kernel.signature = &signature;
    if (signature.max_threads) kernel.max_threads = std::min(kernel.max_threads, *signature.max_threads);
  }
  log(LogLevel::debug, "loaded ", request.options.name, " on ", device.info.id, " in ",
      (std::chrono::steady_clock::now() - start) / std::chrono::milliseconds(1), " ms");
  return device.assets.adopt(std::move(code));
}

std::shared_ptr<Code> BuiltInCode::load(DeviceState& device, std::string_view file, const Configure& configure) {
  compile::Request request;
  request.options.name = cat("tercet/", file);
  for (const EmbeddedFile& embedded : built_in_kernel_files()) {
    if (embedded.name == file) request.source = embedded.contents;
    if (embedded.name.ends_with(".h")) request.options.header(cat("tercet/", embedded.name), cat(embedded.contents));
  }
  request.options.define("IS_HOST", device.traits.is_host ? 1 : 0);
  configure(request.options);
  return load_code(file, device, std::move(request));
}

const Code& BuiltInCode::get(DeviceState& device, std::string_view file, std::uint64_t variant,
                             const Configure& configure) {
  std::unique_lock lock(mutex_);
  if (const auto found = loaded_.find({variant, file}); found != loaded_.end()) return *found->second;
  lock.unlock();
  auto code = load(device, file, configure);
  lock.lock();
  return *loaded_.try_emplace({variant, file}, std::move(code)).first->second;
}

std::shared_ptr<Code> BuiltInCode::get_generated(DeviceState& device, std::string_view file, const std::string& key,
                                                 const Configure& configure) {
  std::unique_lock lock(mutex_);
  auto found = generated_.find(key);
  if (found == generated_.end()) {
    lock.unlock();
    std::string kept = key;  // The log handler, which a compile calls, may reuse the caller's string.
    Generated made{load(device, file, configure)};
    lock.lock();
    if (generated_.size() >= max_generated) {
      generated_.erase(std::ranges::min_element(generated_, {}, [](auto& entry) { return entry.second.last_use; }));
    }
    found = generated_.try_emplace(std::move(kept), std::move(made)).first;
  }
  found->second.last_use = ++uses_;
  return found->second.code;
}

void BuiltInCode::clear() {
  const std::lock_guard lock(mutex_);
  loaded_.clear();
  generated_.clear();
}

}  // namespace tercet::detail
