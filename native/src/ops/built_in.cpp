#include "ops/built_in.h"

#include <algorithm>

#include "core/element.h"

namespace tercet::detail {

BuiltIn::BuiltIn(const Operation& operation, std::string_view file, std::string_view name, std::uint64_t variant,
                 const BuiltInCode::Configure& configure)
    : operation_(operation) {
  const Code& code = operation.device().built_ins.get(operation.device(), file, variant, configure);
  const auto found = std::ranges::find(code.program.kernels, name, &compile::KernelSignature::name);
  kernel_ = code.kernels.at(found - code.program.kernels.begin()).get();
}

void require_precision(std::string_view operation, const DeviceState& device, ElementType type) {
  if (is_double(type) && !device.info.has_doubles) {
    fail(operation, device.info.id, " (", device.info.name, ") has no double precision; use single");
  }
}

}  // namespace tercet::detail
