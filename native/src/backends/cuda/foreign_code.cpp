#include "backends/cuda/foreign_code.h"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "core/text.h"
#include "tercet/error.h"

namespace tercet::backend::cuda {
namespace {

[[noreturn]] void refuse_short(const std::string& code) {
  detail::fail<CompileError>("load", "the binary is cut short at ", code.size(), " bytes");
}

template <class T>
T field(const std::string& code, std::size_t offset) {
  if (offset + sizeof(T) > code.size()) refuse_short(code);
  T value;
  std::memcpy(&value, code.data() + offset, sizeof value);
  return value;
}

void require_within(const std::string& code, std::uint64_t offset, std::uint64_t bytes) {
  if (offset > code.size() || bytes > code.size() - offset) refuse_short(code);
}

/// "image::scale<float>" for the symbol of `void image::scale<float>(float*, float)`.
std::string source_name(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr, std::free);
  if (!demangled) return symbol;
  std::string_view name = demangled.get();
  if (name.starts_with("void ")) name.remove_prefix(5);
  for (int depth = 0; name.ends_with(')') || depth > 0;) {
    depth += static_cast<int>(name.back() == ')') - static_cast<int>(name.back() == '(');
    name.remove_suffix(1);
  }
  return std::string(name);
}

}  // namespace

const char* checked_image(const std::string& code) {
  if (code.starts_with("\177ELF")) {
    // The tables of segments and of sections, which end a cubin.
    require_within(code, field<std::uint64_t>(code, 32),
                   std::uint64_t{field<std::uint16_t>(code, 54)} * field<std::uint16_t>(code, 56));
    require_within(code, field<std::uint64_t>(code, 40),
                   std::uint64_t{field<std::uint16_t>(code, 58)} * field<std::uint16_t>(code, 60));
  } else if (code.starts_with("\x50\xED\x55\xBA")) {
    require_within(code, field<std::uint16_t>(code, 6), field<std::uint64_t>(code, 8));
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  return code.c_str() + (code.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

std::vector<compile::KernelSignature> inspect_kernels(Context& context, CUmodule module,
                                                      const std::vector<compile::KernelSignature>& named) {
  if (!api().can_inspect) {
    detail::fail<DeviceUnavailableError>("load",
                                         "checking this code's arguments needs a driver for CUDA 12.4 or later");
  }
  unsigned count = 0;
  context.check(api().cuModuleGetFunctionCount(&count, module), "load");
  std::vector<CUfunction> functions(count);
  if (count > 0) context.check(api().cuModuleEnumerateFunctions(functions.data(), count, module), "load");

  std::vector<compile::KernelSignature> kernels;
  for (CUfunction function : functions) {
    const char* symbol = nullptr;
    context.check(api().cuFuncLoad(function), "load");
    context.check(api().cuFuncGetName(&symbol, function), "load");
    compile::KernelSignature& kernel = kernels.emplace_back();
    kernel.symbol = symbol;
    const auto known = std::ranges::find(named, kernel.symbol, &compile::KernelSignature::symbol);
    kernel.name = known != named.end() ? known->name : source_name(kernel.symbol);
    // The driver tells the number of parameters only by refusing the index after the last.
    for (std::size_t offset = 0, size = 0;
         api().cuFuncGetParamInfo(function, kernel.parameters.size(), &offset, &size) == CUDA_SUCCESS;) {
      kernel.parameters.emplace_back().type.size = static_cast<std::int64_t>(size);
    }
  }
  std::ranges::sort(kernels, {}, &compile::KernelSignature::name);
  return kernels;
}

}  // namespace tercet::backend::cuda
