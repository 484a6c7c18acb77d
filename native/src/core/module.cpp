#include <algorithm>

#include "core/arguments.h"
#include "core/checks.h"
#include "core/launch_shape.h"
#include "core/module_state.h"
#include "core/source_file.h"
#include "tercet/device.h"

namespace tercet {
namespace {

using compile::Language;
using detail::Access;

KernelModule make_module(std::string_view operation, detail::DeviceState& device, Language language,
                         std::string_view source, const CompileOptions& options, const std::string& name) {
  const detail::Visit visit(operation, device);
  return Access::make<KernelModule>(
      std::make_shared<detail::ModuleState>(operation, device, detail::make_request(language, name, source, options)));
}

}  // namespace

KernelModule Device::compile(std::string_view source, const CompileOptions& options) const {
  return make_module("compile", Access::state(*this), Language::opencl_c, source, options,
                     options.name.empty() ? "source.cl" : options.name);
}

KernelModule Device::compile_cuda(std::string_view source, const CompileOptions& options) const {
  return make_module("compile", Access::state(*this), Language::cuda, source, options,
                     options.name.empty() ? "source.cu" : options.name);
}

KernelModule Device::load(const std::string& path, const CompileOptions& options) const {
  const Language language = detail::language_of(path);
  return make_module("load", Access::state(*this), language, detail::read_source(path), options, path);
}

KernelModule Device::load_from_memory(const std::string& name, std::string_view contents,
                                      const CompileOptions& options) const {
  return make_module("load", Access::state(*this), detail::language_of(name), contents, options, name);
}

std::vector<std::string> KernelModule::kernel_names() const { return Access::state(*this).kernel_names(); }

Kernel KernelModule::kernel(std::string_view name) const {
  const detail::KernelEntry& entry = Access::state(*this).find(name);
  return Access::make<Kernel>(std::shared_ptr<const detail::KernelEntry>(state_, &entry));
}

AnyBuffer KernelModule::variable(std::string_view name, const Element& element) const {
  const auto& handle = Access::state(*this).code();
  detail::DeviceState& device = *handle.device;
  const detail::Visit visit("variable", device);
  const auto code = handle.get("variable", "module");
  const std::vector<compile::Variable>& variables = code->program.variables;
  const auto found = std::ranges::find(variables, name, &compile::Variable::name);

  device.collect();
  auto block = std::make_unique<detail::Block>();
  block->owner = code;
  block->memory = code->module->variable(found == variables.end() ? std::string(name) : found->symbol);
  if (!block->memory) {
    std::vector<std::string> names;
    std::ranges::transform(variables, std::back_inserter(names), &compile::Variable::name);
    detail::fail("variable", "the module has no variable \"", name, "\"; it has ",
                 names.empty() ? "none" : detail::join(names));
  }
  const std::int64_t bytes = block->memory->bytes;
  if (bytes % detail::checked_bytes("variable", element, 1) != 0 || block->memory->handle % element.alignment != 0) {
    detail::fail("variable", name, " has ", bytes, " bytes, which are not aligned whole elements of ", element);
  }
  return detail::make_buffer(device, device.assets.adopt(std::move(block)), element, bytes / element.size);
}

void KernelModule::close() const noexcept { Access::close(*this); }

std::string Kernel::signature() const { return detail::declaration(Access::state(*this).signature); }

void Kernel::launch_with(const Stream& stream, const Grid& grid, std::span<const KernelArg> arguments) const {
  const detail::KernelEntry& entry = Access::state(*this);
  detail::Operation operation(entry.operation, *entry.code->device, stream);
  const DeviceInfo& device = operation.device().info;
  backend::Kernel& kernel = *operation.use(entry.code->get(operation.name(), "module")).kernels[entry.index];

  const detail::BoundArguments bound(operation, entry.signature, arguments, grid.dynamic_shared_bytes);
  backend::Launch launch = detail::shape_launch(operation.name(), grid, entry.signature, kernel, device);
  launch.arguments = bound.arguments();
  launch.dynamic_shared_bytes = bound.dynamic_shared_bytes();
  if (launch.dynamic_shared_bytes > device.max_shared_bytes - kernel.static_shared_bytes) {
    operation.refuse(kernel.static_shared_bytes, " static and ", launch.dynamic_shared_bytes,
                     " dynamic bytes of shared memory exceed the ", device.max_shared_bytes, " of ", device.id);
  }
  if (!detail::is_empty(launch)) operation.submit([&](backend::Stream& queue) { queue.launch(kernel, launch); });
}

}  // namespace tercet
