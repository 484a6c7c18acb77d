#include "opencl/ptx.h"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>

#include "flags.h"
#include "opencl/cuda_entry.h"

namespace tercet::compiler {
namespace {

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
  optimize(module, *machine);

  llvm::SmallString<0> ptx;
  llvm::raw_svector_ostream text(ptx);
  llvm::legacy::PassManager passes;
  passes.add(llvm::createTargetTransformInfoWrapperPass(machine->getTargetIRAnalysis()));
  machine->addPassesToEmitFile(passes, text, nullptr, llvm::CodeGenFileType::AssemblyFile);
  passes.run(module);
  program.code = ptx.str();
}

}  // namespace tercet::compiler
