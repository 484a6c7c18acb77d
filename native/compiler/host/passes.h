#pragma once

#include <memory>

#include "host/processor.h"

namespace tercet::compiler::host {

/// The few of LLVM's passes that pay for their time. The rest of the lowering calls on them between its own steps.
class Passes {
 public:
  explicit Passes(const Processor& processor);
  ~Passes();

  /// Keeps structs and arrays in registers. It assumes nothing of the function but that it stays inside them.
  void split_aggregates(llvm::Function& function);
  /// With `to_scalars`, vector types are taken apart, since the lanes of a vector will be threads.
  void optimize(llvm::Function& function, bool to_scalars);
  /// No switch, one latch for each loop, and a phi for each value that leaves a loop.
  void canonicalize(llvm::Function& function);
  void vectorize_loops(llvm::Function& function);
  void tidy(llvm::Function& function);
  void hoist_invariants(llvm::Function& function);

 private:
  struct Managers;
  std::unique_ptr<Managers> managers_;
};

/// Keeps plain variables in registers.
void promote_variables(llvm::Function& function);

}  // namespace tercet::compiler::host
