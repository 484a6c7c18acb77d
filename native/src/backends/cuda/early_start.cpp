#include "backends/cuda/early_start.h"

#include <regex>

namespace tercet::backend::cuda {

bool can_start_early(const Context& context) {
  return api().version >= 12030 && context.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) >= 9;
}

std::string with_early_start(std::string ptx) {
  // NVIDIA's assembler may move a non-coherent load above the wait.
  ptx = std::regex_replace(ptx, std::regex(R"(ld\.global\.nc\.)"), "ld.global.");
  for (std::size_t at = 0; (at = ptx.find(".entry ", at)) != std::string::npos;) {
    at = ptx.find('{', at) + 1;
    ptx.insert(at, "\ngriddepcontrol.wait;\ngriddepcontrol.launch_dependents;");
  }
  return ptx;
}

}  // namespace tercet::backend::cuda
