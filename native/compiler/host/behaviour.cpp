#include "host/behaviour.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <cmath>

#include "host/marks.h"

namespace tercet::compiler::host {
namespace {

using llvm::ConstantInt;

Value* define_shift(Builder& builder, llvm::BinaryOperator& shift) {
  Type* type = shift.getType();
  Value* amount = shift.getOperand(1);
  const unsigned bits = type->getScalarSizeInBits();
  Value* fits = builder.CreateICmpULT(amount, ConstantInt::get(type, bits));
  if (llvm::PatternMatch::match(fits, llvm::PatternMatch::m_AllOnes())) return nullptr;
  Value* beyond = shift.getOpcode() == Instruction::AShr ? builder.CreateAShr(shift.getOperand(0), bits - 1)
                                                         : llvm::Constant::getNullValue(type);
  return builder.CreateSelect(fits, builder.CreateBinOp(shift.getOpcode(), shift.getOperand(0), amount), beyond);
}

Value* define_division(Builder& builder, llvm::BinaryOperator& division, bool is_checked) {
  Type* type = division.getType();
  Value* dividend = division.getOperand(0);
  Value* divisor = division.getOperand(1);
  const llvm::APInt* constant = nullptr;
  if (match(divisor, llvm::PatternMatch::m_APInt(constant)) && constant->isStrictlyPositive()) return nullptr;

  Value* traps = builder.CreateIsNull(divisor);
  if (is_checked) {
    Value* any = traps;
    if (const auto* vector = dyn_cast<llvm::FixedVectorType>(type)) {
      any = builder.getFalse();
      for (unsigned i = 0; i < vector->getNumElements(); ++i) {
        any = builder.CreateOr(builder.CreateExtractElement(traps, i), any);
      }
    }
    add_check(builder, {SiteKind::division, any, builder.getInt64(1)});
  }
  // The processor also traps on the smallest integer over -1.
  Value* negates = builder.CreateICmpEQ(divisor, llvm::Constant::getAllOnesValue(type));
  const auto opcode = division.getOpcode();
  if (opcode == Instruction::SDiv || opcode == Instruction::SRem) traps = builder.CreateOr(traps, negates);
  Value* result =
      builder.CreateBinOp(opcode, dividend, builder.CreateSelect(traps, ConstantInt::get(type, 1), divisor));
  return opcode == Instruction::SDiv ? builder.CreateSelect(negates, builder.CreateNeg(dividend), result) : result;
}

/// Spelled out, since LLVM's own saturating conversions go lane by lane.
Value* saturate(Builder& builder, Value* number, Type* type, bool is_signed) {
  if (number->getType()->getScalarSizeInBits() < 32) {
    number = builder.CreateFPExt(number, number->getType()->getWithNewType(builder.getFloatTy()));
  }
  const unsigned bits = type->getScalarSizeInBits();
  const auto real = [&](double value) { return llvm::ConstantFP::get(number->getType(), value); };
  const double end = std::ldexp(1.0, static_cast<int>(is_signed ? bits - 1 : bits));
  Value* zero = llvm::Constant::getNullValue(type);
  Value* result = is_signed ? builder.CreateFPToSI(number, type) : builder.CreateFPToUI(number, type);
  const llvm::APInt largest = is_signed ? llvm::APInt::getSignedMaxValue(bits) : llvm::APInt::getMaxValue(bits);
  result = builder.CreateSelect(builder.CreateFCmpOGE(number, real(end)), ConstantInt::get(type, largest), result);
  if (!is_signed) return builder.CreateSelect(builder.CreateFCmpOGT(number, real(0)), result, zero);
  result = builder.CreateSelect(builder.CreateFCmpOLT(number, real(-end)), ConstantInt::get(type, ~largest), result);
  return builder.CreateSelect(builder.CreateFCmpUNO(number, number), zero, result);
}

/// Numbers are nearly always in range, and a branch on that is shorter than the selects are.
Value* saturate_scalar(llvm::IntrinsicInst& call, bool is_signed) {
  Builder builder(&call);
  Value* number = call.getArgOperand(0);
  Type* type = call.getType();
  const auto real = [&](double value) { return llvm::ConstantFP::get(number->getType(), value); };
  Value* size = is_signed ? builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, number) : number;
  Value* strays = builder.CreateFCmpUGE(size, real(std::ldexp(1.0, static_cast<int>(type->getScalarSizeInBits()) - 1)));
  if (!is_signed) strays = builder.CreateOr(strays, builder.CreateFCmpOLT(number, real(0)));
  Value* usual = builder.CreateFPToSI(number, type);
  BasicBlock* before = call.getParent();
  Instruction* rare = llvm::SplitBlockAndInsertIfThen(strays, &call, false,
                                                      llvm::MDBuilder(call.getContext()).createUnlikelyBranchWeights());
  builder.SetInsertPoint(rare);
  Value* saturated = saturate(builder, number, type, is_signed);
  builder.SetInsertPoint(&call);
  llvm::PHINode* result = builder.CreatePHI(type, 2);
  result->addIncoming(usual, before);
  result->addIncoming(saturated, rare->getParent());
  return result;
}

void define_intrinsic(Builder& builder, llvm::IntrinsicInst& call) {
  const llvm::Intrinsic::ID id = call.getIntrinsicID();
  if (id == llvm::Intrinsic::abs || id == llvm::Intrinsic::ctlz || id == llvm::Intrinsic::cttz) {
    call.setArgOperand(1, builder.getFalse());
  }
}

void clamp_lane(Builder& builder, Instruction& instruction) {
  const unsigned place = instruction.getNumOperands() - 1;
  Value* index = instruction.getOperand(place);
  const unsigned count = cast<llvm::FixedVectorType>(instruction.getOperand(0)->getType())->getNumElements();
  instruction.setOperand(place, builder.CreateURem(index, ConstantInt::get(index->getType(), count)));
}

/// Returns what replaces the instruction, if anything does.
Value* define(Instruction& instruction, bool checks_division) {
  Builder builder(&instruction);
  if (instruction.isShift()) return define_shift(builder, cast<llvm::BinaryOperator>(instruction));
  if (instruction.isIntDivRem())
    return define_division(builder, cast<llvm::BinaryOperator>(instruction), checks_division);
  if (isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction)) {
    Type* type = instruction.getType();
    Type* at_least_int = type->getWithNewBitWidth(std::max(type->getScalarSizeInBits(), 32U));
    const auto id = isa<llvm::FPToSIInst>(instruction) ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat;
    return builder.CreateTrunc(builder.CreateIntrinsic(at_least_int, id, {instruction.getOperand(0)}), type);
  }
  if (auto* call = dyn_cast<llvm::IntrinsicInst>(&instruction)) define_intrinsic(builder, *call);
  if (isa<llvm::ExtractElementInst, llvm::InsertElementInst>(instruction)) clamp_lane(builder, instruction);
  if (isa<llvm::UnreachableInst>(instruction)) {
    add_check(builder, {SiteKind::unreachable});
    Type* result = instruction.getFunction()->getReturnType();
    return result->isVoidTy() ? builder.CreateRetVoid() : builder.CreateRet(llvm::Constant::getNullValue(result));
  }
  return nullptr;
}

llvm::Constant* without_undefined(llvm::Constant* constant) {
  if (isa<llvm::UndefValue>(constant)) return llvm::Constant::getNullValue(constant->getType());
  if (!constant->getType()->isVectorTy()) return constant;
  return llvm::Constant::replaceUndefsWith(constant,
                                           llvm::Constant::getNullValue(constant->getType()->getScalarType()));
}

}  // namespace

void define_operations(Function& function, bool checks_division) {
  for (Instruction* instruction : all_in(function)) {
    if (Value* defined = define(*instruction, checks_division)) replace(*instruction, defined);
  }
}

void expand_conversions(Function& function) {
  for (llvm::IntrinsicInst* call : all_in<llvm::IntrinsicInst>(function)) {
    const bool is_signed = call->getIntrinsicID() == llvm::Intrinsic::fptosi_sat;
    if (!is_signed && call->getIntrinsicID() != llvm::Intrinsic::fptoui_sat) continue;
    Builder builder(call);
    Value* number = call->getArgOperand(0);
    replace(*call, number->getType()->isVectorTy() ? saturate(builder, number, call->getType(), is_signed)
                                                   : saturate_scalar(*call, is_signed));
  }
}

void drop_assumptions(Function& function) {
  for (Instruction& instruction : llvm::instructions(function)) {
    instruction.dropPoisonGeneratingFlags();
    instruction.dropUnknownNonDebugMetadata({llvm::LLVMContext::MD_loop, llvm::LLVMContext::MD_annotation});
    for (llvm::Use& operand : instruction.operands()) {
      if (auto* constant = dyn_cast<llvm::Constant>(operand)) operand.set(without_undefined(constant));
    }
    if (auto* shuffle = dyn_cast<llvm::ShuffleVectorInst>(&instruction)) {
      llvm::SmallVector<int> lanes(shuffle->getShuffleMask());
      for (int& lane : lanes) lane = std::max(lane, 0);
      shuffle->setShuffleMask(lanes);
    }
  }
}

void clear_arrays(Function& function) {
  Builder builder(start_of(function));
  for (llvm::AllocaInst* array : all_in<llvm::AllocaInst>(function)) {
    const std::uint64_t bytes = *array->getAllocationSize(function.getDataLayout());
    builder.SetInsertPoint(array->getNextNode());
    builder.CreateMemSet(array, builder.getInt8(0), bytes, array->getAlign());
  }
}

}  // namespace tercet::compiler::host
