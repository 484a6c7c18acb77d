#pragma once

#include "unit.h"

namespace clang {
class FunctionDecl;
}

namespace tercet::compiler {

/// The kernels that a unit defines, template instances included.
std::vector<const clang::FunctionDecl*> find_kernels(const Unit& unit);

/// As source would name it, with namespaces and template arguments.
std::string source_name(const clang::DeclaratorDecl& declaration);

/// What the declaration alone tells.
compile::KernelSignature signature_of(Unit& unit, const clang::FunctionDecl& kernel);

}  // namespace tercet::compiler
