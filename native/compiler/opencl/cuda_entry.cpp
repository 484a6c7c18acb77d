#include "opencl/cuda_entry.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "ir.h"

namespace tercet::compiler {
namespace {

using compile::KernelSignature;
using compile::Parameter;
using Counts = std::array<llvm::Value*, 3>;

constexpr int max_call_depth = 64;

/// PTX names are ASCII, and a few words are reserved.
std::string entry_name(llvm::StringRef kernel) {
  const bool is_plain = llvm::all_of(kernel, [](char c) { return llvm::isAlnum(c) || c == '_'; });
  return is_plain && kernel != "_" && kernel != "WARP_SZ" ? kernel.str() : "kernel_" + llvm::toHex(kernel);
}

void annotate(llvm::Function& entry, llvm::StringRef key, std::int64_t value) {
  llvm::LLVMContext& context = entry.getContext();
  llvm::Constant* number = llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), value);
  entry.getParent()
      ->getOrInsertNamedMetadata("nvvm.annotations")
      ->addOperand(llvm::MDNode::get(context, {llvm::ValueAsMetadata::get(&entry), llvm::MDString::get(context, key),
                                               llvm::ValueAsMetadata::get(number)}));
}

llvm::Function& declare_entry(llvm::Function& body, const KernelSignature& kernel) {
  llvm::IRBuilder<> types(body.getContext());
  std::vector<llvm::Type*> parameters;
  for (const llvm::Argument& argument : body.args()) {
    const bool is_local = kernel.parameters[argument.getArgNo()].kind == Parameter::Kind::local;
    parameters.push_back(is_local ? types.getInt32Ty() : argument.getType());
  }
  parameters.push_back(types.getPtrTy());
  llvm::Function& entry = *llvm::Function::Create(llvm::FunctionType::get(types.getVoidTy(), parameters, false),
                                                  llvm::Function::ExternalLinkage, kernel.symbol, body.getParent());
  entry.addFnAttr(llvm::Attribute::Convergent);
  entry.addFnAttr(llvm::Attribute::NoUnwind);

  for (unsigned i = 0; i < body.arg_size(); ++i) {
    if (kernel.parameters[i].kind == Parameter::Kind::local) continue;
    entry.addParamAttrs(i, llvm::AttrBuilder(body.getContext(), body.getAttributes().getParamAttrs(i)));
    if (kernel.parameters[i].type_name.starts_with("constant ")) {
      // Together these let loads use the read-only cache.
      entry.addParamAttr(i, llvm::Attribute::NoAlias);
      entry.addParamAttr(i, llvm::Attribute::ReadOnly);
    }
  }
  llvm::AttrBuilder counts(body.getContext());
  counts.addByValAttr(llvm::ArrayType::get(types.getInt64Ty(), 3)).addAlignmentAttr(8);
  entry.addParamAttrs(body.arg_size(), counts);

  annotate(entry, "kernel", 1);
  if (kernel.required_block) {
    for (int axis = 0; axis < 3; ++axis) {
      annotate(entry, std::string("reqntid") + "xyz"[axis], (*kernel.required_block)[axis]);
    }
  }
  return entry;
}

llvm::Value* is_inside(llvm::IRBuilder<>& builder, const Counts& counts) {
  namespace id = llvm::Intrinsic;
  constexpr std::array<std::array<id::ID, 3>, 3> registers = {{
      {id::nvvm_read_ptx_sreg_ctaid_x, id::nvvm_read_ptx_sreg_ntid_x, id::nvvm_read_ptx_sreg_tid_x},
      {id::nvvm_read_ptx_sreg_ctaid_y, id::nvvm_read_ptx_sreg_ntid_y, id::nvvm_read_ptx_sreg_tid_y},
      {id::nvvm_read_ptx_sreg_ctaid_z, id::nvvm_read_ptx_sreg_ntid_z, id::nvvm_read_ptx_sreg_tid_z},
  }};
  llvm::Value* inside = builder.getTrue();
  for (int axis = 0; axis < 3; ++axis) {
    // Only x can pass 32 bits.
    llvm::Type* type = axis == 0 ? builder.getInt64Ty() : builder.getInt32Ty();
    const auto read = [&](int which) {
      return builder.CreateZExt(builder.CreateIntrinsic(registers[axis][which], {}, {}), type);
    };
    llvm::Value* block = read(0);
    llvm::Value* first = builder.CreateNUWMul(block, read(1));
    llvm::Value* item = builder.CreateNUWAdd(first, read(2));
    inside = builder.CreateAnd(builder.CreateICmpULT(item, builder.CreateTrunc(counts[axis], type)), inside);
  }
  return inside;
}

llvm::Value* dynamic_shared_memory(llvm::Module& module) {
  constexpr const char* name = "__tercet_dynamic_shared";
  if (llvm::GlobalVariable* known = module.getGlobalVariable(name)) return known;
  llvm::Type* bytes = llvm::ArrayType::get(llvm::Type::getInt8Ty(module.getContext()), 0);
  auto* memory = new llvm::GlobalVariable(module, bytes, false, llvm::GlobalValue::ExternalLinkage, nullptr, name,
                                          nullptr, llvm::GlobalValue::NotThreadLocal, shared_space);
  memory->setAlignment(llvm::Align(128));
  return memory;
}

std::vector<llvm::CallInst*> calls_leading_to(llvm::Function& caller, const llvm::Function* target) {
  std::vector<llvm::CallInst*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(caller)) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee != nullptr && reachable_from(*callee).contains(target)) calls.push_back(call);
  }
  return calls;
}

/// Only the entry has the counts, so every function that asks for them is inlined into it.
void resolve_global_size(llvm::Function& entry, const Counts& counts) {
  const llvm::Function* query = entry.getParent()->getFunction(global_size_function);
  for (int depth = 0; query != nullptr; ++depth) {
    const std::vector<llvm::CallInst*> calls = calls_leading_to(entry, query);
    if (calls.empty()) return;
    for (llvm::CallInst* call : calls) {
      if (call->getCalledFunction() == query) {
        llvm::IRBuilder<> builder(call);
        const auto is = [&](int axis) { return builder.CreateICmpEQ(call->getArgOperand(0), builder.getInt32(axis)); };
        llvm::Value* later = builder.CreateSelect(is(1), counts[1], counts[2]);
        call->replaceAllUsesWith(builder.CreateSelect(is(0), counts[0], later));
        call->eraseFromParent();
      } else if (llvm::InlineFunctionInfo info; depth == max_call_depth || !InlineFunction(*call, info).isSuccess()) {
        fail_at(*call, "OpenCL C does not allow recursion; use a loop");
      }
    }
  }
}

}  // namespace

void add_cuda_entry(llvm::Module& module, KernelSignature& kernel) {
  llvm::Function& body = *module.getFunction(kernel.symbol);
  body.setName("__tercet_body");
  body.setLinkage(llvm::Function::InternalLinkage);
  body.addFnAttr(llvm::Attribute::AlwaysInline);
  kernel.symbol = entry_name(kernel.symbol);
  llvm::Function& entry = declare_entry(body, kernel);

  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module.getContext(), "", &entry));
  llvm::BasicBlock* run = llvm::BasicBlock::Create(module.getContext(), "", &entry);
  llvm::BasicBlock* done = llvm::BasicBlock::Create(module.getContext(), "", &entry);
  Counts counts{};
  for (unsigned axis = 0; axis < 3; ++axis) {
    llvm::Value* address =
        builder.CreateConstInBoundsGEP1_32(builder.getInt64Ty(), entry.getArg(body.arg_size()), axis);
    counts[axis] = builder.CreateLoad(builder.getInt64Ty(), address);
  }
  builder.CreateCondBr(kernel.can_pad ? is_inside(builder, counts) : builder.getTrue(), run, done);

  builder.SetInsertPoint(run);
  std::vector<llvm::Value*> arguments;
  for (unsigned i = 0; i < body.arg_size(); ++i) {
    const bool is_local = kernel.parameters[i].kind == Parameter::Kind::local;
    arguments.push_back(is_local ? builder.CreateInBoundsPtrAdd(dynamic_shared_memory(module), entry.getArg(i))
                                 : entry.getArg(i));
  }
  builder.CreateCall(&body, arguments)->setAttributes(body.getAttributes().removeFnAttributes(module.getContext()));
  builder.CreateBr(done);
  builder.SetInsertPoint(done);
  builder.CreateRetVoid();
  resolve_global_size(entry, counts);
}

}  // namespace tercet::compiler
