#include "opencl/ptx.h"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>

#include "core/text.h"
#include "flags.h"
#include "opencl/cuda_entry.h"

namespace tercet::compiler {
namespace {

/// NVIDIA's compiler unrolls larger loops than LLVM would, and the copies then share their constants.
void unroll_larger_loops() {
  const auto set = [](llvm::StringRef name, llvm::StringRef value) {
    llvm::cl::getRegisteredOptions()[name]->addOccurrence(0, name, value);
  };
  set("unroll-partial-threshold", "400");
  set("unroll-max-count", "4");
}

/// PTX has one instruction for it, where LLVM writes five.
void use_copysign_instruction(llvm::Module& module) {
  for (const auto& [bits, constraints] : {std::pair("32", "=f,f,f"), std::pair("64", "=d,d,d")}) {
    llvm::Function* intrinsic = module.getFunction(detail::cat("llvm.copysign.f", bits));
    if (intrinsic == nullptr) continue;
    llvm::InlineAsm* instruction = llvm::InlineAsm::get(
        intrinsic->getFunctionType(), detail::cat("copysign.f", bits, " $0, $2, $1;"), constraints, false);
    for (llvm::User* user : llvm::make_early_inc_range(intrinsic->users())) {
      auto* call = llvm::cast<llvm::CallInst>(user);
      call->setCalledOperand(instruction);
      call->setDoesNotAccessMemory();
    }
  }
}

void optimize(llvm::Module& module, llvm::TargetMachine& machine) {
  llvm::PipelineTuningOptions tuning;
  tuning.LoopVectorization = false;
  tuning.LoopInterleaving = false;
  llvm::PassBuilder builder(&machine, tuning);
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager cycles;
  llvm::ModuleAnalysisManager modules;
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(cycles);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, cycles, modules);
  builder.buildPerModuleDefaultPipeline(llvm::OptimizationLevel::O3).run(module, modules);
}

}  // namespace

void lower_for_cuda(llvm::Module& module, const compile::Request& request, compile::Program& program) {
  for (compile::KernelSignature& kernel : program.kernels) add_cuda_entry(module, kernel);
  llvm::StripDebugInfo(module);

  std::string unknown;
  const std::unique_ptr<llvm::TargetMachine> machine(
      llvm::TargetRegistry::lookupTarget(module.getTargetTriple(), unknown)
          ->createTargetMachine(module.getTargetTriple(), ptx_processor(request), ptx_version, {}, {}, {},
                                llvm::CodeGenOptLevel::Aggressive));
  unroll_larger_loops();
  optimize(module, *machine);
  use_copysign_instruction(module);

  llvm::SmallString<0> ptx;
  llvm::raw_svector_ostream text(ptx);
  llvm::legacy::PassManager passes;
  passes.add(llvm::createTargetTransformInfoWrapperPass(machine->getTargetIRAnalysis()));
  machine->addPassesToEmitFile(passes, text, nullptr, llvm::CodeGenFileType::AssemblyFile);
  passes.run(module);
  program.code = ptx.str();
}

}  // namespace tercet::compiler
