#pragma once

#include <span>

#include "core/operation.h"
#include "tercet/kernel_arg.h"

namespace tercet::detail {

/// A launch's arguments: checked against the kernel's parameters, converted, and in the parameters' order.
class BoundArguments {
 public:
  BoundArguments(Operation& operation, const compile::KernelSignature& signature, std::span<const KernelArg> given,
                 std::int64_t dynamic_shared_bytes);

  std::span<const backend::Argument> arguments() const { return arguments_; }

  /// What the grid asked for, or what the `local` pointers take together.
  std::int64_t dynamic_shared_bytes() const { return shared_bytes_; }

 private:
  void bind(std::size_t index, const KernelArg& given);
  void bind_pointer(std::size_t index, const KernelArg& given);
  void bind_value(std::size_t index, const KernelArg& given);
  void bind_number(std::size_t index, const KernelArg& given);
  void bind_unknown(std::size_t index, const KernelArg& given);
  void bind_local(std::size_t index, std::int64_t bytes);
  std::size_t index_of(std::string_view name) const;

  template <class T>
  void store(std::size_t index, T value);

  template <class... Parts>
  [[noreturn]] void refuse(std::size_t index, const Parts&... parts) const;

  Operation& operation_;
  const compile::KernelSignature& signature_;
  SmallVector<backend::Argument, 16> arguments_;
  SmallVector<std::uint64_t, 16> numbers_;
  std::int64_t shared_bytes_ = 0;
};

/// "scale(global float* x, float a)".
std::string declaration(const compile::KernelSignature& signature);

}  // namespace tercet::detail
