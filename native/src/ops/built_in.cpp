#include "ops/built_in.h"

#include <algorithm>

#include "core/element.h"

namespace tercet::detail {

BuiltIn::BuiltIn(const Operation& operation, std::string_view file, std::string_view name, std::uint64_t variant,
                 const BuiltInCode::Configure& configure)
    : BuiltIn(operation, operation.device().built_ins.get(operation.device(), file, variant, configure), name) {}

BuiltIn::BuiltIn(const Operation& operation, const Code& code, std::string_view name)
    : operation_(operation), code_(code) {
  const auto found = std::ranges::find(code.program.kernels, name, &compile::KernelSignature::name);
  kernel_ = code.kernels.at(found - code.program.kernels.begin()).get();
}

void BuiltIn::launch_with(backend::Stream& stream, const Grid& grid,
                          std::span<const backend::Argument> arguments) const {
  backend::Launch launch =
      shape_launch(operation_.name(), grid, *kernel_->signature, *kernel_, operation_.device().info);
  launch.arguments = arguments;
  if (!is_empty(launch)) stream.launch(*kernel_, launch);
}

void require_precision(std::string_view operation, const DeviceState& device, ElementType type) {
  if (is_double(type) && !device.info.has_doubles) {
    fail(operation, device.info.id, " (", device.info.name, ") has no double precision; use single");
  }
}

}  // namespace tercet::detail
