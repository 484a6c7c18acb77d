#include "host/origins.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/Analysis/ValueTracking.h>

#include "host/marks.h"

namespace tercet::compiler::host {
namespace {

constexpr std::array parts = {&Origin::object, &Origin::offset, &Origin::bytes, &Origin::start};

bool is_root(const Value* pointer) {
  return isa<llvm::AllocaInst, llvm::GlobalVariable, llvm::ConstantPointerNull>(pointer) ||
         mark_of(pointer) == Mark::object;
}

}  // namespace

std::optional<Origin> Origins::of(Value* pointer) {
  if (!is_traceable(pointer)) return std::nullopt;
  return trace(pointer);
}

bool Origins::is_traceable(Value* pointer) {
  llvm::SetVector<Value*> sources;
  sources.insert(pointer);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    Value* source = sources[i];
    if (traced_.contains(source) || is_root(source)) continue;
    if (!isa<llvm::GEPOperator, llvm::AddrSpaceCastOperator, llvm::PHINode, llvm::SelectInst>(source)) return false;
    for (Value* operand : cast<llvm::User>(source)->operand_values()) {
      if (operand->getType()->isPointerTy()) sources.insert(operand);
    }
  }
  return true;
}

Origin Origins::trace(Value* pointer) {
  if (const auto known = traced_.find(pointer); known != traced_.end()) return known->second;
  if (auto* phi = dyn_cast<llvm::PHINode>(pointer)) return trace_phi(*phi);
  auto* instruction = dyn_cast<Instruction>(pointer);
  Builder builder(instruction != nullptr ? instruction : &function_.front().front());
  Origin origin;
  if (is_root(pointer)) {
    origin = trace_root(builder, pointer);
  } else if (auto* select = dyn_cast<llvm::SelectInst>(pointer)) {
    const Origin yes = trace(select->getTrueValue());
    const Origin no = trace(select->getFalseValue());
    for (const auto part : parts) origin.*part = builder.CreateSelect(select->getCondition(), yes.*part, no.*part);
  } else {
    origin = trace(cast<llvm::User>(pointer)->getOperand(0));
    if (auto* step = dyn_cast<llvm::GEPOperator>(pointer)) {
      origin.offset = builder.CreateAdd(emitGEPOffset(&builder, function_.getDataLayout(), step, true), origin.offset);
    }
  }
  // A loop may have led back here, and then that answer is in use.
  return traced_.try_emplace(pointer, origin).first->second;
}

Origin Origins::trace_root(Builder& builder, Value* pointer) {
  Value* zero = builder.getInt64(0);
  if (auto* mark = dyn_cast<CallInst>(pointer)) {
    // The launch has checked this much of the alignment.
    Value* address = builder.CreatePtrToInt(mark->getArgOperand(0), builder.getInt64Ty());
    Value* start = builder.CreateAnd(address, -constant_of(mark->getArgOperand(3)));
    return {mark->getArgOperand(1), zero, mark->getArgOperand(2), start};
  }
  if (isa<llvm::ConstantPointerNull>(pointer)) return {builder.getInt32(emulator::unknown_object), zero, zero, zero};
  auto* array = dyn_cast<llvm::AllocaInst>(pointer);
  const std::int32_t id =
      array != nullptr ? tables_.add_array(*array) : tables_.id_of(*cast<llvm::GlobalVariable>(pointer));
  Value* bytes = tables_[id].space == Space::dynamic_shared
                     ? read_context(builder, builder.getInt64Ty(), offsetof(Context, dynamic_shared_bytes))
                     : builder.getInt64(tables_[id].bytes);
  return {builder.getInt32(id), zero, bytes, zero};
}

Origin Origins::trace_phi(llvm::PHINode& phi) {
  Builder builder(&phi);
  Origin origin;
  for (const auto part : parts) {
    origin.*part = builder.CreatePHI(builder.getIntNTy(part == &Origin::object ? 32 : 64), phi.getNumIncomingValues());
  }
  traced_[&phi] = origin;
  for (const llvm::Use& incoming : phi.incoming_values()) {
    const Origin source = trace(incoming);
    for (const auto part : parts) {
      cast<llvm::PHINode>(origin.*part)->addIncoming(source.*part, phi.getIncomingBlock(incoming));
    }
  }
  return origin;
}

bool is_unshared(const Value* pointer) {
  llvm::SmallVector<const Value*> objects;
  llvm::getUnderlyingObjects(pointer, objects, nullptr, 0);
  return llvm::all_of(objects, [](const Value* object) {
    const auto* variable = dyn_cast<llvm::GlobalVariable>(object);
    return isa<llvm::AllocaInst>(object) ||
           (variable != nullptr && variable->isConstant() && !variable->isExternallyInitialized());
  });
}

}  // namespace tercet::compiler::host
