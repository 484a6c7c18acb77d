#include "host/narrow.h"

#include <llvm/IR/Operator.h>
#include <llvm/Transforms/Utils/Local.h>

#include "host/origins.h"

namespace tercet::compiler::host {
namespace {

/// A component of a vector or, with a negative index, a scalar. Null if it is undefined.
struct Component {
  Value* value = nullptr;
  int index = -1;
};

Component source_of(Value* vector, int index) {
  if (isa<llvm::UndefValue>(vector) || index < 0) return {};
  if (auto* shuffle = dyn_cast<llvm::ShuffleVectorInst>(vector)) {
    const int count =
        static_cast<int>(cast<llvm::FixedVectorType>(shuffle->getOperand(0)->getType())->getNumElements());
    const int chosen = shuffle->getMaskValue(index);
    return source_of(shuffle->getOperand(chosen < count ? 0 : 1), chosen % count);
  }
  auto* insert = dyn_cast<llvm::InsertElementInst>(vector);
  const auto* place = insert != nullptr ? dyn_cast<llvm::ConstantInt>(insert->getOperand(2)) : nullptr;
  if (place == nullptr) return {vector, index};
  return place->equalsInt(index) ? Component{insert->getOperand(1)} : source_of(insert->getOperand(0), index);
}

bool is_plain_vector(const Type* type) { return type->isVectorTy() && type->getScalarSizeInBits() >= 8; }

/// Whether `value` is what the store's destination holds.
bool is_old_value(const Value* value, const llvm::StoreInst& store) {
  const auto* load = dyn_cast<llvm::LoadInst>(value);
  if (load == nullptr || !load->isSimple() || load->getPointerOperand() != store.getPointerOperand() ||
      load->getParent() != store.getParent()) {
    return false;
  }
  return std::none_of(load->getIterator(), store.getIterator(), std::mem_fn(&Instruction::mayHaveSideEffects));
}

template <class Access>
std::pair<Value*, llvm::Align> place_of(Builder& builder, Access& access, int index) {
  const std::int64_t offset = index * llvm::getLoadStoreType(&access)->getScalarSizeInBits() / 8;
  return {offset_by(builder, access.getPointerOperand(), offset), commonAlignment(access.getAlign(), offset)};
}

void narrow_store(llvm::StoreInst& store) {
  Value* vector = store.getValueOperand();
  if (!store.isSimple() || !is_plain_vector(vector->getType()) || is_unshared(store.getPointerOperand())) return;
  llvm::SmallVector<std::pair<int, Component>> changes;
  bool keeps_some = false;
  for (int i = 0; i < static_cast<int>(cast<llvm::FixedVectorType>(vector->getType())->getNumElements()); ++i) {
    const Component source = source_of(vector, i);
    if (source.index == i && is_old_value(source.value, store)) {
      keeps_some = true;
    } else if (source.value != nullptr) {
      changes.emplace_back(i, source);
    }
  }
  if (!keeps_some || changes.empty()) return;
  Builder builder(&store);
  for (const auto& [index, source] : changes) {
    const auto [pointer, alignment] = place_of(builder, store, index);
    builder.CreateAlignedStore(
        source.index < 0 ? source.value : builder.CreateExtractElement(source.value, source.index), pointer, alignment);
  }
  store.eraseFromParent();
  llvm::RecursivelyDeleteTriviallyDeadInstructions(vector);
}

void narrow_load(llvm::ExtractElementInst& extract) {
  const auto* index = dyn_cast<llvm::ConstantInt>(extract.getIndexOperand());
  Value* vector = extract.getVectorOperand();
  if (index == nullptr || !is_plain_vector(vector->getType())) return;
  const Component source = source_of(vector, static_cast<int>(index->getZExtValue()));
  auto* load = llvm::dyn_cast_or_null<llvm::LoadInst>(source.value);
  if (load == nullptr || source.index < 0 || !load->isSimple() || is_unshared(load->getPointerOperand())) return;
  // A variable's components are used one by one, but the source did load it whole.
  if (!load->hasOneUse() || !vector->hasOneUse() || load->getNextNode() != *load->user_begin()) return;
  Builder builder(load);
  const auto [pointer, alignment] = place_of(builder, *load, source.index);
  replace(extract, builder.CreateAlignedLoad(extract.getType(), pointer, alignment));
  llvm::RecursivelyDeleteTriviallyDeadInstructions(vector);
}

}  // namespace

void narrow_vector_accesses(Function& function) {
  for (llvm::ExtractElementInst* extract : all_in<llvm::ExtractElementInst>(function)) narrow_load(*extract);
  for (llvm::StoreInst* store : all_in<llvm::StoreInst>(function)) narrow_store(*store);
}

bool keeps_other_bits(const llvm::LoadInst& load) {
  if (!load.getName().starts_with("bf.load") || !load.hasOneUse()) return false;
  // It is masked, and then joined with the new bits unless those are zeros.
  const llvm::User* user = load.user_back();
  if (llvm::Operator::getOpcode(user) != Instruction::And || !user->hasOneUse()) return false;
  user = *user->user_begin();
  if (llvm::Operator::getOpcode(user) == Instruction::Or && user->hasOneUse()) user = *user->user_begin();
  return isa<llvm::StoreInst>(user) && llvm::getLoadStorePointerOperand(user) == load.getPointerOperand();
}

}  // namespace tercet::compiler::host
