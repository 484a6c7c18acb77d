#include "opencl/rewrite.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/TypeLoc.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

#include "core/text.h"
#include "flags.h"
#include "source_writer.h"
#include "syntax.h"

// Kernels are edited in place, because a kernel with local variables may not be called from a wrapper.

namespace tercet::compiler {
namespace {

using detail::cat;

constexpr std::string_view helpers = R"(
#define __tercet_global_size(d) __tercet_pick(d, __tercet.__tercet_at[0], __tercet.__tercet_at[1], __tercet.__tercet_at[2])
static inline size_t __tercet_pick(uint d, ulong x, ulong y, ulong z) { return d == 0 ? x : d == 1 ? y : d == 2 ? z : 1; }
)";

/// PoCL's copies are done at once, and it ends the process on finding that it lacks this function for OpenCL 1.2.
constexpr std::string_view pocl_repair = R"(
#ifdef POCL_DEVICE_ADDRESS_BITS
#undef wait_group_events
#define wait_group_events(count, events) ((void)(count), (void)(events), barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE))
#endif
)";

constexpr std::string_view guard =
    " if ((get_global_id(0) >= __tercet.__tercet_at[0]) | (get_global_id(1) >= __tercet.__tercet_at[1]) |"
    " (get_global_id(2) >= __tercet.__tercet_at[2])) return;";

/// Drivers define their built-ins' names as macros or as functions, and NVIDIA's takes only ASCII.
std::string own_name(llvm::StringRef name) {
  return "tercet_" + (llvm::isASCII(name) ? name.str() : llvm::toHex(name));
}

bool takes_offset(const clang::ParmVarDecl* parameter) {
  const clang::QualType type = parameter->getType();
  return type->isPointerType() && type->getPointeeType().getAddressSpace() != clang::LangAS::opencl_local;
}

class Rewriter {
 public:
  Rewriter(const Unit& unit, const compile::Program& program) : unit_(unit), program_(program), writer_(unit) {}

  std::string run(const compile::Request& request, std::string_view prelude) {
    writer_.expand_variadic_macros();  // OpenCL C 1.2 does not have them, and some drivers hold to that.
    for_each_declaration(*unit_.ast().getTranslationUnitDecl(), [&](const clang::Decl& declaration) {
      const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
      if (function == nullptr || function->isImplicit()) return;
      rename(*function, function->getLocation());
      if (is_kernel(*function)) add_hidden_parameter(*function);
      if (!function->doesThisDeclarationHaveABody()) return;
      if (is_kernel(*function)) add_prologue(*function);
      for_each_statement(function->getBody(), [&](const clang::Stmt& statement) {
        if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) edit_call(*call, is_kernel(*function));
      });
    });

    std::string text =
        cat("#define ", target_macro(request.target), " 1\n",
            request.options.defines.contains("NDEBUG") ? "#define NDEBUG\n" : "", prelude, helpers, pocl_repair);
    for (const std::int64_t size : hidden_sizes_) {
      text += cat("struct __tercet_hidden_", size, " { ulong __tercet_at[", size, "]; };\n");
    }
    return text + writer_.write() + '\n';
  }

 private:
  void rename(const clang::FunctionDecl& function, clang::SourceLocation name) {
    if (!function.isDefined() || !(is_kernel(function) || unit_.is_built_in(function))) return;
    writer_.edit(name) = own_name(function.getName());
  }

  std::string hidden_type(const clang::FunctionDecl& kernel) {
    const std::int64_t size = 3 + llvm::count_if(kernel.parameters(), takes_offset);
    hidden_sizes_.insert(size);
    return cat("struct __tercet_hidden_", size);
  }

  void add_hidden_parameter(const clang::FunctionDecl& kernel) {
    const clang::FunctionTypeLoc type = kernel.getFunctionTypeLoc();
    const clang::SourceLocation end = type ? type.getRParenLoc() : clang::SourceLocation();
    writer_.edit(end).insert(0, cat(kernel.param_empty() ? "" : ", ", hidden_type(kernel), " __tercet"));
    if (std::string& last = writer_.edit(end, -1); kernel.param_empty() && last != "(") last.clear();
  }

  void add_prologue(const clang::FunctionDecl& kernel) {
    std::string prologue;
    const auto signature = std::ranges::find(program_.kernels, kernel.getName(), &compile::KernelSignature::name);
    if (signature->can_pad) prologue += guard;

    int slot = 3;
    for (const clang::ParmVarDecl* parameter : llvm::make_filter_range(kernel.parameters(), takes_offset)) {
      const std::string offset = cat("__tercet.__tercet_at[", slot++, ']');
      const std::string name = parameter->getNameAsString();
      if (name.empty()) continue;
      std::string given = name;
      if (parameter->getType().isConstQualified()) {
        // It cannot be assigned, so a variable takes over its name.
        given = "__tercet_given_" + name;
        writer_.edit(parameter->getLocation()) = given;
        prologue += cat(" __typeof__(", given, ")");
      }
      const std::string space =
          clang::Qualifiers::getAddrSpaceAsString(parameter->getType()->getPointeeType().getAddressSpace());
      prologue += cat(' ', name, " = (", space, " void*)((", space, " char*)", given, " + ", offset, ");");
    }
    writer_.edit(kernel.getBody()->getBeginLoc()) += prologue;
  }

  void edit_call(const clang::CallExpr& call, bool from_kernel) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (callee == nullptr) return;
    rename(*callee, call.getCallee()->getExprLoc());
    const std::string_view size = from_kernel ? "__tercet_global_size" : "get_global_size";
    if (is_kernel(*callee)) {
      // Its pointers already have their offsets, so the rest of the struct is zero.
      writer_.edit(call.getRParenLoc())
          .insert(0, cat(call.getNumArgs() == 0 ? "((" : ", ((", hidden_type(*callee), "){{", size, "(0), ", size,
                         "(1), ", size, "(2)}})"));
    } else if (from_kernel && callee->getName() == "get_global_size") {
      writer_.edit(call.getCallee()->getExprLoc()) = size;
    }
  }

  const Unit& unit_;
  const compile::Program& program_;
  SourceWriter writer_;
  std::set<std::int64_t> hidden_sizes_;
};

}  // namespace

std::string rewrite_for_driver(const Unit& unit, const compile::Request& request, compile::Program& program) {
  for (compile::KernelSignature& kernel : program.kernels) kernel.symbol = own_name(kernel.name);
  const auto assert_header = Files({}).find(cat(built_in_folder, "opencl/assert.h"));
  return Rewriter(unit, program).run(request, assert_header->contents);
}

}  // namespace tercet::compiler
