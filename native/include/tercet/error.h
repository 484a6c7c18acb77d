#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

#include "tercet/export.h"

// Misuse raises std::invalid_argument, or ClosedError for a closed handle. All else derives from tercet::Error.

namespace tercet {

/// A handle was used after it, or its device, was closed.
class TERCET_API ClosedError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

class TERCET_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The device, or a library that the operation needs, is missing or did not start.
class TERCET_API DeviceUnavailableError : public Error {
 public:
  using Error::Error;
};

class TERCET_API OutOfDeviceMemoryError : public Error {
 public:
  using Error::Error;
};

/// A kernel did not compile. The message holds the compiler's text.
class TERCET_API CompileError : public Error {
 public:
  explicit CompileError(const std::string& message, const std::string& file = {}, int line = 0)
      : Error(message), file_(std::make_shared<const std::string>(file)), line_(line) {}

  /// Where the first error is: empty and 0 if it has no place.
  const std::string& file() const noexcept { return *file_; }
  int line() const noexcept { return line_; }

 private:
  std::shared_ptr<const std::string> file_;
  int line_;
};

enum class FaultKind : std::uint8_t {
  device,  ///< Reported by a GPU driver, which gives no detail.
  out_of_bounds_read,
  out_of_bounds_write,
  null_pointer,
  wild_pointer,
  misaligned_pointer,
  division_by_zero,
  stack_overflow,
  barrier_divergence,
  timeout,
  assertion,  ///< A failed assert, or a trap.
  data_race,
  uninitialized_read,
  stream_race,  ///< Two streams touched the same bytes with no event between them.
};

/// What went wrong in a kernel. A field that does not apply is empty, or -1.
struct KernelFault {
  FaultKind kind = FaultKind::device;
  std::string kernel;
  std::string file;
  int line = -1;
  std::array<std::int64_t, 3> block = {-1, -1, -1};
  std::array<std::int64_t, 3> thread = {-1, -1, -1};
  std::string parameter;     ///< The parameter or array that was accessed.
  std::int64_t index = -1;   ///< In elements of that parameter.
  std::int64_t length = -1;  ///< Its length in elements.
  std::string other_file;    ///< The other access of a race, or the other barrier.
  int other_line = -1;
};

class TERCET_API KernelFaultError : public Error {
 public:
  KernelFaultError(const std::string& message, KernelFault fault)
      : Error(message), fault_(std::make_shared<const KernelFault>(std::move(fault))) {}

  const KernelFault& fault() const noexcept { return *fault_; }

 private:
  std::shared_ptr<const KernelFault> fault_;
};

}  // namespace tercet
