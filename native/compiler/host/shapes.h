#pragma once

#include "host/schedule.h"

namespace tercet::compiler::host {

/// How a value differs between the threads in the lanes of a vector.
struct Shape {
  enum Kind : std::uint8_t {
    unknown,
    linear,   ///< Each lane has `stride` more than the one before.
    guarded,  ///< Linear if a test at run time passes, as when a 32-bit index does not wrap between the lanes.
    varying,
  };

  Kind kind = unknown;
  std::int64_t stride = 0;

  bool is_uniform() const { return kind == linear && stride == 0; }
  bool has_stride() const { return kind == linear || kind == guarded; }
  bool operator==(const Shape&) const = default;
};

/// What must hold for an instruction to keep the lanes of one operand linear.
struct Guard {
  unsigned operand = 0;
  bool is_signed = false;
  bool must_not_wrap = false;
  bool must_keep_span = false;  ///< The results of the first and the last lane are as far apart as the stride says.
};

/// Finds the shape of every value and, with them, the schedule: each depends on the other.
class Shapes {
 public:
  Shapes(Schedule& schedule, unsigned lanes);

  Shape of(const Value* value) const;
  bool diverges(const BasicBlock& block) const;
  Guard guard_of(const Instruction& instruction) const;

 private:
  Shape infer(const Instruction& instruction) const;
  Shape infer_stride(const Instruction& instruction) const;
  Shape infer_address(const llvm::GetElementPtrInst& address) const;
  Shape infer_guarded(const Instruction& instruction) const;

  const Schedule& schedule_;
  std::int64_t lanes_;
  llvm::DenseMap<const Value*, Shape> shapes_;
};

/// Whether an instruction must run once for each thread, even with the same operands.
bool counts_threads(const Instruction& instruction);

}  // namespace tercet::compiler::host
