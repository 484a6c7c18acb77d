#include "host/shapes.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>

#include "host/marks.h"

namespace tercet::compiler::host {
namespace {

constexpr Shape uniform = {Shape::linear, 0};
constexpr Shape varying = {Shape::varying, 0};

/// Keeps all sums and products of strides far from overflow. It leaves room for an index in a word's upper half.
constexpr std::int64_t max_stride = std::int64_t{1} << 48;

Shape join(Shape a, Shape b) {
  if (a.kind == Shape::unknown || b.kind == Shape::unknown) return a.kind == Shape::unknown ? b : a;
  if (!a.has_stride() || !b.has_stride() || a.stride != b.stride) return varying;
  return {std::max(a.kind, b.kind), a.stride};
}

/// The shape of `a + factor * b`.
Shape combine(Shape a, Shape b, std::int64_t factor = 1) {
  std::int64_t step = 0;
  if (!a.has_stride() || !b.has_stride() || __builtin_mul_overflow(b.stride, factor, &step) || step > max_stride ||
      step < -max_stride) {
    return varying;
  }
  return {std::max(a.kind, b.kind), a.stride + step};
}

}  // namespace

bool counts_threads(const Instruction& instruction) {
  return isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction) || mark_of(&instruction) == Mark::print;
}

Shapes::Shapes(Schedule& schedule, unsigned lanes) : schedule_(schedule), lanes_(lanes) {
  for (bool changed = true; changed;) {
    changed = false;
    schedule.plan([&](const BasicBlock& block) { return diverges(block); });
    for (const Schedule::Step& step : schedule.steps()) {
      for (const Instruction& instruction : *step.block) {
        const Shape shape = join(of(&instruction), infer(instruction));
        changed |= std::exchange(shapes_[&instruction], shape) != shape;
      }
    }
  }
}

Shape Shapes::of(const Value* value) const { return isa<Instruction>(value) ? shapes_.lookup(value) : uniform; }

bool Shapes::diverges(const BasicBlock& block) const { return of(block.getTerminator()).kind == Shape::varying; }

Shape Shapes::infer(const Instruction& instruction) const {
  if (const auto* phi = dyn_cast<llvm::PHINode>(&instruction)) {
    if (schedule_.gathers(*phi->getParent())) return varying;
    Shape shape;
    for (const Value* incoming : phi->incoming_values()) shape = join(shape, of(incoming));
    return shape;
  }
  if (mark_of(&instruction) == Mark::thread)
    return {Shape::linear, constant_of(instruction.getOperand(0)) == 0 ? 1 : 0};
  if (mark_of(&instruction) == Mark::arrays) return {Shape::linear, constant_of(instruction.getOperand(0))};
  if (counts_threads(instruction)) return varying;
  if (llvm::all_of(instruction.operand_values(), [&](const Value* operand) { return of(operand).is_uniform(); })) {
    return uniform;
  }
  Type* type = instruction.getType();
  if (!type->isPointerTy() && !type->isIntegerTy(64) && !type->isIntegerTy(32)) return varying;
  const Shape shape = infer_stride(instruction);
  // The guards take it that the lanes span a small part of the type's range.
  const std::int64_t most = type->isIntegerTy(32) ? std::int64_t{1} << 24 : max_stride;
  return std::abs(shape.stride) <= most ? shape : varying;
}

Shape Shapes::infer_stride(const Instruction& instruction) const {
  const auto operand = [&](unsigned i) { return of(instruction.getOperand(i)); };
  const auto* constant = instruction.isBinaryOp() ? dyn_cast<llvm::ConstantInt>(instruction.getOperand(1)) : nullptr;
  switch (instruction.getOpcode()) {
    case Instruction::Or:
      return cast<llvm::PossiblyDisjointInst>(instruction).isDisjoint() ? combine(operand(0), operand(1)) : varying;
    case Instruction::Add:
      return combine(operand(0), operand(1));
    case Instruction::Sub:
      return combine(operand(0), operand(1), -1);
    case Instruction::Xor:
      return constant != nullptr && constant->isMinusOne() ? combine(uniform, operand(0), -1) : varying;
    case Instruction::Mul:
      if (constant != nullptr) return combine(uniform, operand(0), constant->getSExtValue());
      return operand(0).stride == 0 && operand(1).stride == 0 ? combine(operand(0), operand(1)) : varying;
    case Instruction::Shl:
      if (constant == nullptr || constant->uge(48)) return varying;
      return combine(uniform, operand(0), std::int64_t{1} << constant->getZExtValue());
    case Instruction::Select:
      return operand(0).is_uniform() ? join(operand(1), operand(2)) : varying;
    case Instruction::GetElementPtr:
      return infer_address(cast<llvm::GetElementPtrInst>(instruction));
    case Instruction::IntToPtr:
      return instruction.getOperand(0)->getType()->isIntegerTy(64) ? operand(0) : varying;
    case Instruction::Trunc:
    case Instruction::PtrToInt:
    case Instruction::AddrSpaceCast:
    case Instruction::Freeze:
      return operand(0);
    default:
      return infer_guarded(instruction);
  }
}

Shape Shapes::infer_address(const llvm::GetElementPtrInst& address) const {
  Shape shape = of(address.getPointerOperand());
  for (auto index = llvm::gep_type_begin(address); index != llvm::gep_type_end(address); ++index) {
    if (of(index.getOperand()).is_uniform()) continue;
    if (!index.getOperand()->getType()->isIntegerTy(64)) return varying;
    shape = combine(shape, of(index.getOperand()),
                    static_cast<std::int64_t>(index.getSequentialElementStride(address.getDataLayout())));
  }
  return shape;
}

Shape Shapes::infer_guarded(const Instruction& instruction) const {
  const Guard guard = guard_of(instruction);
  if (!guard.must_not_wrap && !guard.must_keep_span) return varying;
  const Value* source = instruction.getOperand(guard.operand);
  const Shape shape = of(source);
  if (!shape.has_stride()) return varying;
  const Shape same = {Shape::guarded, shape.stride};
  if (instruction.isCast()) return mark_of(source) == Mark::thread ? shape : same;
  const Value* other = instruction.getOperand(1 - guard.operand);
  if (!of(other).is_uniform()) return varying;
  if (isa<llvm::MinMaxIntrinsic>(instruction)) return same;
  if (instruction.isIntDivRem()) {
    const bool is_quotient =
        instruction.getOpcode() == Instruction::UDiv || instruction.getOpcode() == Instruction::SDiv;
    if (isa<llvm::ConstantInt>(other) && constant_of(other) <= std::abs(shape.stride) * (lanes_ - 1)) return varying;
    return is_quotient ? Shape{Shape::guarded, 0} : same;
  }

  // A shift or a mask, which drops the bits below `unit`.
  const auto* constant = dyn_cast<llvm::ConstantInt>(other);
  if (constant == nullptr || (!instruction.isShift() && !constant->getValue().isShiftedMask())) return varying;
  const std::uint64_t dropped = instruction.isShift() ? constant->getZExtValue() : constant->getValue().countr_zero();
  const std::int64_t unit = std::int64_t{1} << std::min<std::uint64_t>(dropped, 62);
  const std::int64_t span = std::abs(shape.stride) * (lanes_ - 1);
  if (shape.stride % unit != 0) return span < unit ? Shape{Shape::guarded, 0} : varying;
  if (instruction.isShift()) return {Shape::guarded, shape.stride / unit};
  return constant->getValue().uge(span) ? same : varying;
}

Guard Shapes::guard_of(const Instruction& instruction) const {
  if (const auto* extreme = dyn_cast<llvm::MinMaxIntrinsic>(&instruction)) {
    return {of(extreme->getLHS()).is_uniform() ? 1U : 0U, extreme->isSigned(), true, true};
  }
  const unsigned opcode = instruction.getOpcode();
  const bool is_signed = opcode == Instruction::SExt || opcode == Instruction::AShr || opcode == Instruction::SDiv ||
                         opcode == Instruction::SRem;
  if (opcode == Instruction::SExt || opcode == Instruction::ZExt) return {0, is_signed, true, false};
  if (opcode == Instruction::And) return {0, false, false, true};
  if (instruction.isIntDivRem()) return {0, is_signed, true, true};
  if (opcode == Instruction::AShr || opcode == Instruction::LShr)
    return {0, is_signed, true, of(&instruction).stride == 0};
  return {};
}

}  // namespace tercet::compiler::host
