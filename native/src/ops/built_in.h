#pragma once

#include <array>
#include <string_view>

#include "core/launch_shape.h"
#include "core/operation.h"

namespace tercet::detail {

/// One of the library's own kernels, ready for an operation's submissions.
class BuiltIn {
 public:
  /// See `BuiltInCode::get`.
  BuiltIn(const Operation& operation, std::string_view file, std::string_view name, std::uint64_t variant,
          const BuiltInCode::Configure& configure);
  BuiltIn(const Operation& operation, const Code& code, std::string_view name);

  /// Another kernel of the same file and variant.
  BuiltIn other(std::string_view name) const { return {operation_, code_, name}; }

  std::int64_t max_threads() const { return kernel_->max_threads; }

  /// A pointer takes a `backend::View`, and a value must have the parameter's own type.
  template <class... Args>
  void launch(backend::Stream& stream, const Grid& grid, const Args&... values) const {
    launch_with(stream, grid, std::array{argument(values)...});
  }

  void launch_with(backend::Stream& stream, const Grid& grid, std::span<const backend::Argument> arguments) const;

  /// As a submission of its own.
  template <class... Args>
  void run(Operation& operation, const Grid& grid, const Args&... values) const {
    operation.submit([&](backend::Stream& stream) { launch(stream, grid, values...); });
  }

  static backend::Argument argument(const backend::View& view) { return {view, nullptr}; }

  template <class T>
  static backend::Argument argument(const T& value) {
    return {{}, &value};
  }

 private:
  const Operation& operation_;
  const Code& code_;
  backend::Kernel* kernel_ = nullptr;
};

/// Packs a few small numbers into the variant of a built-in kernel.
template <class... Parts>
constexpr std::uint64_t variant_of(Parts... parts) {
  std::uint64_t variant = 0;
  ((variant = variant << 10 | static_cast<std::uint64_t>(parts)), ...);
  return variant;
}

/// Refuses double precision on a device that lacks it.
void require_precision(std::string_view operation, const DeviceState& device, ElementType type);

}  // namespace tercet::detail
