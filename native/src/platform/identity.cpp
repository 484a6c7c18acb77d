#include "platform/identity.h"

#include <cpuid.h>
#include <dlfcn.h>
#include <link.h>

#include <filesystem>

#include "core/text.h"

namespace tercet::platform {

std::string binary_path(const void* address) {
  Dl_info info{};
  link_map* binary = nullptr;
  if (dladdr1(address, &info, reinterpret_cast<void**>(&binary), RTLD_DL_LINKMAP) == 0) return {};
  const char* path = *binary->l_name != '\0' ? binary->l_name : "/proc/self/exe";
  std::error_code missing;
  return std::filesystem::weakly_canonical(path, missing);
}

std::string cpu_identity() {
  std::string identity;
  for (const auto& [leaf, subleaf] : {std::pair{0U, 0U}, {1, 0}, {7, 0}, {7, 1}, {0xd, 0}, {0x80000001, 0}}) {
    unsigned a = 0;
    unsigned b = 0;
    unsigned c = 0;
    unsigned d = 0;
    __get_cpuid_count(leaf, subleaf, &a, &b, &c, &d);
    if (leaf == 1) b = 0;  // It numbers the core.
    identity += detail::cat(a, ' ', b, ' ', c, ' ', d, '\n');
  }
  return identity;
}

}  // namespace tercet::platform
