#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <string_view>

#include "backends/emulator/abi.h"
#include "backends/emulator/machine.h"
#include "backends/resources.h"

namespace tercet::emulator {

class Module : public backend::Module {
 public:
  Module(Machine& machine, std::string_view object);

  std::unique_ptr<backend::Kernel> kernel(const compile::KernelSignature& signature) override;
  std::unique_ptr<backend::Memory> variable(const std::string& symbol) override;

  const std::shared_ptr<const ModuleInfo> info;
  std::map<std::int64_t, std::shared_ptr<Allocation>> variables;  ///< By object.

 private:
  Machine& machine_;
};

class Kernel : public backend::Kernel {
 public:
  Kernel(const Module& module, const KernelInfo& info, const compile::KernelSignature& signature);

  const Module& module;
  const KernelInfo& info;
  const compile::KernelSignature& signature;
  /// Whether its last launch took long enough to be worth waking other threads for.
  mutable std::atomic<bool> was_long = true;
};

}  // namespace tercet::emulator
