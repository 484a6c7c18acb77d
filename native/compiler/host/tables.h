#pragma once

#include <map>
#include <string>
#include <tuple>

#include "compile/program.h"
#include "host/common.h"

namespace tercet::compiler::host {

/// `emulator::ObjectInfo` before it has addresses.
struct Object {
  Space space = Space::variable;
  std::string name;
  std::string symbol;
  std::int64_t bytes = 0;
  std::int64_t element_bytes = 1;
  std::int64_t offset = 0;  ///< In the arguments, or in shared memory.
  llvm::GlobalVariable* variable = nullptr;
};

/// `emulator::KernelInfo`, likewise.
struct Kernel {
  const compile::KernelSignature* signature = nullptr;
  Function* function = nullptr;  ///< One thread's work at first, and in the end the sweep.
  std::int64_t lanes = 1;
  bool suspends = false;
  bool recurses = false;
  std::int64_t frame_bytes = 0;
  std::int64_t private_bytes = 0;
  std::int64_t argument_bytes = 0;
  std::int64_t first_parameter = 0;
};

/// Gathers the `emulator::ModuleInfo` by which the emulator runs a module and names its faults.
class Tables {
 public:
  /// Makes an object of each global variable, and gives the shared ones their places.
  Tables(llvm::Module& module, const compile::Program& program);

  std::int32_t add(Object object);
  std::int32_t id_of(const llvm::GlobalVariable& variable) const { return variables_.lookup(&variable); }
  std::int32_t add_array(const llvm::AllocaInst& array);
  const Object& operator[](std::int32_t id) const { return objects_[id]; }

  std::uint32_t site(const Instruction& instruction, SiteKind kind = SiteKind::other, std::int64_t alignment = 0);

  void emit(const std::vector<Kernel>& kernels);

 private:
  using SiteKey = std::tuple<const llvm::DILocation*, SiteKind, std::int64_t>;

  llvm::Module& module_;
  std::vector<Object> objects_;
  llvm::DenseMap<const llvm::GlobalVariable*, std::int32_t> variables_;
  std::int64_t shared_bytes_ = 0;
  std::vector<SiteKey> sites_;
  std::map<SiteKey, std::uint32_t> site_numbers_;
};

}  // namespace tercet::compiler::host
