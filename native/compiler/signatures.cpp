#include "signatures.h"

#include <clang/AST/ASTContext.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Support/Regex.h>

#include <bit>

#include "syntax.h"

namespace tercet::compiler {
namespace {

using compile::Parameter;
using compile::ValueType;

clang::PrintingPolicy printing_policy(const clang::ASTContext& ast) {
  clang::PrintingPolicy policy = ast.getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  policy.SuppressDefaultTemplateArgs = false;
  return policy;
}

void set_scalar(ValueType& value, const clang::ASTContext& ast, clang::QualType type) {
  const auto bytes = static_cast<unsigned>(ast.getTypeSizeInChars(type).getQuantity());
  if (type->isBooleanType()) {
    value.kind = ValueType::Kind::boolean;
  } else if (type->isRealFloatingType() && bytes == 2) {
    value.kind = ValueType::Kind::half;
  } else if (type->isRealFloatingType() && bytes <= 8) {
    value.kind = ValueType::Kind::number;
    value.scalar = bytes == 4 ? ElementType::float32 : ElementType::float64;
  } else if ((type->isIntegralOrEnumerationType() || type->isPointerType()) && bytes <= 8) {
    const auto narrowest = type->isSignedIntegerOrEnumerationType() ? ElementType::int8 : ElementType::uint8;
    value.kind = ValueType::Kind::number;
    value.scalar = static_cast<ElementType>(static_cast<int>(narrowest) + std::countr_zero(bytes));
  } else {
    value.kind = ValueType::Kind::record;
  }
}

/// The fields of CUDA's vector and half types, which are structs; nothing for any other type.
std::vector<const clang::FieldDecl*> vector_fields(const Unit& unit, clang::QualType type) {
  static const llvm::Regex names("^(u?(char|short|int|long|longlong)[1-4]|(float|double)[1-4]|dim3|__half2?)$");
  const clang::RecordDecl* record = type->getAsRecordDecl();
  if (record == nullptr || !unit.ast().getLangOpts().CUDA || !record->getDeclContext()->isTranslationUnit() ||
      record->getIdentifier() == nullptr || !names.match(record->getName())) {
    return {};
  }
  return {record->field_begin(), record->field_end()};
}

ValueType value_type(const Unit& unit, clang::QualType type) {
  const clang::ASTContext& ast = unit.ast();
  type = ast.getBaseElementType(type);
  ValueType value;
  if (type->isIncompleteType() || type->isFunctionType()) return value;
  value.size = ast.getTypeSizeInChars(type).getQuantity();
  value.alignment = ast.getTypeAlignInChars(type).getQuantity();
  if (const auto* vector = type->getAs<clang::VectorType>()) {
    value.lanes = static_cast<std::int32_t>(vector->getNumElements());
    type = vector->getElementType();
  }
  for (auto fields = vector_fields(unit, type); !fields.empty(); fields = vector_fields(unit, type)) {
    value.lanes *= static_cast<std::int32_t>(fields.size());
    type = fields.front()->getType();
  }
  set_scalar(value, ast, type);
  return value;
}

std::string type_name(const clang::ASTContext& ast, clang::QualType type) {
  const clang::PrintingPolicy policy = printing_policy(ast);
  if (!type->isPointerType() || type->isFunctionPointerType() || type->getPointeeType()->isArrayType()) {
    return type.getUnqualifiedType().getAsString(policy);
  }
  const clang::QualType target = type->getPointeeType();
  std::string space;
  if (target.hasAddressSpace()) {
    space = llvm::StringRef(clang::Qualifiers::getAddrSpaceAsString(target.getAddressSpace())).ltrim('_').str() + ' ';
  }
  return space + (target.isConstQualified() ? "const " : "") + type_name(ast, target) + '*';
}

Parameter parameter_of(const Unit& unit, const clang::ParmVarDecl& declaration) {
  const clang::QualType type = declaration.getType();
  if (type->isImageType() || type->isSamplerT()) {
    unit.fail_at(declaration.getLocation(), "images and samplers are not supported; pass a buffer");
  }
  Parameter parameter = {declaration.getNameAsString(), type_name(unit.ast(), type), Parameter::Kind::value};
  if (!type->isPointerType() && !type->isReferenceType()) {
    parameter.type = value_type(unit, type);
    return parameter;
  }
  const bool is_local = type->getPointeeType().getAddressSpace() == clang::LangAS::opencl_local;
  parameter.kind = is_local ? Parameter::Kind::local : Parameter::Kind::pointer;
  parameter.type = value_type(unit, type->getPointeeType());
  return parameter;
}

}  // namespace

std::vector<const clang::FunctionDecl*> find_kernels(const Unit& unit) {
  llvm::SetVector<const clang::FunctionDecl*> kernels;
  const auto add = [&](const clang::FunctionDecl& function) {
    if (is_kernel(function) && function.getDefinition() != nullptr) kernels.insert(function.getDefinition());
  };
  for_each_declaration(*unit.ast().getTranslationUnitDecl(), [&](const clang::Decl& declaration) {
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) add(*function);
    if (const auto* pattern = llvm::dyn_cast<clang::FunctionTemplateDecl>(&declaration)) {
      for (const clang::FunctionDecl* instance : pattern->specializations()) add(*instance);
    }
  });
  return {kernels.begin(), kernels.end()};
}

std::string source_name(const clang::DeclaratorDecl& declaration) {
  std::string name;
  llvm::raw_string_ostream text(name);
  declaration.getNameForDiagnostic(text, printing_policy(declaration.getASTContext()), true);
  return name;
}

compile::KernelSignature signature_of(Unit& unit, const clang::FunctionDecl& kernel) {
  compile::KernelSignature signature = {source_name(kernel), unit.export_symbol(kernel)};
  for (const clang::ParmVarDecl* parameter : kernel.parameters()) {
    signature.parameters.push_back(parameter_of(unit, *parameter));
  }
  if (const auto* block = kernel.getAttr<clang::ReqdWorkGroupSizeAttr>()) {
    signature.required_block = Dim3{block->getXDim(), block->getYDim(), block->getZDim()};
  }
  if (const auto* bounds = kernel.getAttr<clang::CUDALaunchBoundsAttr>()) {
    const std::int64_t threads = bounds->getMaxThreads()->EvaluateKnownConstInt(unit.ast()).getExtValue();
    if (threads > 0) signature.max_threads = threads;
  }
  return signature;
}

}  // namespace tercet::compiler
