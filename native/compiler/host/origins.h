#pragma once

#include <optional>

#include "host/tables.h"

namespace tercet::compiler::host {

/// The object that a pointer was derived from, and its place there. All are integers, which keeps an array's address
/// from escaping into its checks.
struct Origin {
  Value* object = nullptr;
  Value* offset = nullptr;
  Value* bytes = nullptr;
  Value* start = nullptr;  ///< Has the low bits of the object's address.
};

/// Adds the instructions that follow each pointer's origin through a function.
class Origins {
 public:
  Origins(Function& function, Tables& tables) : function_(function), tables_(tables) {}

  /// None for a pointer that may come from memory, an integer or a caller.
  std::optional<Origin> of(Value* pointer);

 private:
  bool is_traceable(Value* pointer);
  Origin trace(Value* pointer);
  Origin trace_root(Builder& builder, Value* pointer);
  Origin trace_phi(llvm::PHINode& phi);

  Function& function_;
  Tables& tables_;
  llvm::DenseMap<Value*, Origin> traced_;
};

/// Whether a pointer is sure to be into a thread's own arrays, or into constants.
bool is_unshared(const Value* pointer);

}  // namespace tercet::compiler::host
