#pragma once

#include <cstdint>
#include <exception>
#include <string>

#include "tercet/error.h"

namespace tercet::glue {

enum class FailureKind : std::uint8_t {
  invalid_argument,
  closed,
  invalid_state,
  out_of_host_memory,
  out_of_device_memory,
  device_unavailable,
  compile,
  kernel_fault,
  file,
  other,
};

/// An exception, as data from which each language makes its own.
struct Failure {
  FailureKind kind = FailureKind::other;
  std::string message;
  KernelFault fault;  ///< For a compile error, the file and line alone.
};

#ifndef SWIG
Failure describe(const std::exception_ptr& exception);

/// Call inside a catch block. Leaves the exception pending in the managed runtime.
void raise_current() noexcept;
#endif

}  // namespace tercet::glue
