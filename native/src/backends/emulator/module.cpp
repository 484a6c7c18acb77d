#include "backends/emulator/module.h"

#include "backends/emulator/linker.h"
#include "core/text.h"
#include "tercet/error.h"

namespace tercet::emulator {

Module::Module(Machine& machine, std::string_view object) : info(link_object(object)), machine_(machine) {
  for (std::int64_t id = 0; id < info->objects.size; ++id) {
    const ObjectInfo& variable = info->objects[id];
    if (variable.space != Space::variable) continue;
    variables[id] = make_allocation(reinterpret_cast<const void*>(variable.place), variable.bytes,
                                    std::const_pointer_cast<ModuleInfo>(info));
  }
}

std::unique_ptr<backend::Kernel> Module::kernel(const compile::KernelSignature& signature) {
  for (const KernelInfo& kernel : info->kernels) {
    if (kernel.symbol == signature.symbol) return std::make_unique<Kernel>(*this, kernel, signature);
  }
  detail::fail<Error>("kernel", "the compiled module lacks ", signature.name);
}

std::unique_ptr<backend::Memory> Module::variable(const std::string& symbol) {
  for (const auto& [id, allocation] : variables) {
    if (info->objects[id].symbol == symbol) return std::make_unique<Memory>(machine_, allocation);
  }
  return nullptr;
}

Kernel::Kernel(const Module& module, const KernelInfo& info, const compile::KernelSignature& signature)
    : module(module), info(info), signature(signature) {
  max_threads = emulator::max_threads;
  static_shared_bytes = signature.static_shared_bytes;
}

}  // namespace tercet::emulator
