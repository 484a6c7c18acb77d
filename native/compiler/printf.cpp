#include "printf.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include "ir.h"

namespace tercet::compiler {
namespace {

/// One conversion, as in "%" "-8.2" "v4" "hl" "f".
struct Conversion {
  llvm::StringRef options;
  unsigned lanes = 0;
  llvm::StringRef length;
  llvm::StringRef type;
};

llvm::StringRef take(llvm::StringRef& text, llvm::StringRef characters) {
  const llvm::StringRef taken = text.take_front(text.find_first_not_of(characters));
  text = text.drop_front(taken.size());
  return taken;
}

Conversion take_conversion(llvm::StringRef& format) {
  Conversion conversion;
  conversion.options = take(format, "-+ #.*0123456789");
  if (format.consume_front("v")) format.consumeInteger(10, conversion.lanes);
  conversion.length = take(format, "hlzjt");
  conversion.type = format.take_front();
  format = format.substr(1);
  return conversion;
}

class Lowering {
 public:
  explicit Lowering(llvm::CallInst& call) : call_(call), builder_(&call) {}

  void run() {
    llvm::Value* format = call_.getArgOperand(0);
    if (llvm::StringRef text; llvm::getConstantStringInfo(format, text)) {
      format = builder_.CreateGlobalString(expand(text), "format", global_space);
    }
    while (next_ < call_.arg_size()) add_scalar(call_.getArgOperand(next_++), false);

    llvm::Type* pointer = builder_.getPtrTy();
    const llvm::FunctionCallee vprintf =
        call_.getModule()->getOrInsertFunction("vprintf", builder_.getInt32Ty(), pointer, pointer);
    llvm::Value* result = builder_.CreateCall(vprintf, {builder_.CreateAddrSpaceCast(format, pointer), pack()});
    // OpenCL's printf returns 0 for success, and CUDA's the number of arguments.
    const bool is_opencl = call_.getArgOperand(0)->getType() != pointer;
    call_.replaceAllUsesWith(is_opencl ? builder_.CreateAShr(result, 31) : result);
    call_.eraseFromParent();
  }

 private:
  std::string expand(llvm::StringRef format) {
    std::string expanded;
    while (format.contains('%')) {
      expanded += format.split('%').first;
      format = format.split('%').second;
      const Conversion conversion = take_conversion(format);
      const llvm::StringRef length = conversion.length == "hl" ? "" : conversion.length;
      const std::string scalar = ("%" + conversion.options + length + conversion.type).str();
      expanded += scalar;
      if (conversion.type == "%") continue;
      for (std::size_t stars = conversion.options.count('*'); stars > 0; --stars) add_scalar(next_argument(), true);
      add_value(conversion, next_argument());
      for (unsigned lane = 1; lane < conversion.lanes; ++lane) expanded += ',' + scalar;
    }
    return expanded + format.str();
  }

  llvm::Value* next_argument() {
    if (next_ == call_.arg_size()) fail_at(call_, "printf has fewer arguments than its format asks for");
    return call_.getArgOperand(next_++);
  }

  void add_value(const Conversion& conversion, llvm::Value* value) {
    const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(value->getType());
    if ((vector != nullptr ? vector->getNumElements() : 0) != conversion.lanes) {
      fail_at(call_, "a printf argument does not have the number of lanes that its format gives, as in %v4f");
    }
    if (conversion.type == "s" && !value->getType()->isPointerTy()) fail_at(call_, "printf's %s needs a string");
    const bool is_signed = conversion.type == "d" || conversion.type == "i";
    if (vector == nullptr) add_scalar(value, is_signed);
    for (unsigned lane = 0; lane < conversion.lanes; ++lane) {
      add_scalar(builder_.CreateExtractElement(value, lane), is_signed);
    }
  }

  void add_scalar(llvm::Value* value, bool is_signed) {
    llvm::Type* type = value->getType();
    if (type->isFloatingPointTy()) {
      value = builder_.CreateFPExt(value, builder_.getDoubleTy());
    } else if (type->isPointerTy()) {
      value = builder_.CreateAddrSpaceCast(value, builder_.getPtrTy());
    } else if (type->isIntegerTy() && type->getIntegerBitWidth() < 32) {
      value = builder_.CreateIntCast(value, builder_.getInt32Ty(), is_signed);
    }
    values_.push_back(value);
  }

  llvm::Value* pack() {
    if (values_.empty()) return llvm::ConstantPointerNull::get(builder_.getPtrTy());
    const auto types = llvm::map_to_vector(values_, [](const llvm::Value* value) { return value->getType(); });
    llvm::StructType* layout = llvm::StructType::get(call_.getContext(), types);
    llvm::AllocaInst* buffer = llvm::IRBuilder<>(&call_.getFunction()->front().front()).CreateAlloca(layout);
    for (unsigned i = 0; i < values_.size(); ++i) {
      builder_.CreateStore(values_[i], builder_.CreateStructGEP(layout, buffer, i));
    }
    return buffer;
  }

  llvm::CallInst& call_;
  llvm::IRBuilder<> builder_;
  unsigned next_ = 1;
  std::vector<llvm::Value*> values_;
};

}  // namespace

void lower_printf(llvm::Module& module) {
  llvm::Function* printf = module.getFunction("printf");
  if (printf == nullptr || !printf->isDeclaration()) return;
  for (llvm::User* user : llvm::make_early_inc_range(printf->users())) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(user);
    if (call != nullptr && call->getCalledOperand() == printf) Lowering(*call).run();
  }
  if (printf->use_empty()) printf->eraseFromParent();
}

}  // namespace tercet::compiler
