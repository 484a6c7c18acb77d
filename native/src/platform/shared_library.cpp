#include "platform/shared_library.h"

#include <dlfcn.h>

#include "platform/system.h"

namespace tercet::platform {

SharedLibrary::SharedLibrary(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    handle_ = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (handle_ != nullptr) {
      name_ = name;
      error_.clear();
      return;
    }
    const char* reason = dlerror();  // NOLINT(concurrency-mt-unsafe): glibc keeps it per thread
    if (error_.empty()) error_ = reason != nullptr ? reason : name + " did not load";
  }
}

void* SharedLibrary::symbol(const char* name) const { return handle_ != nullptr ? dlsym(handle_, name) : nullptr; }

std::vector<std::string> with_cuda_toolkit_paths(const std::vector<std::string>& names) {
  std::vector<std::string> paths = names;
  for (const std::string& toolkit :
       {environment("CUDA_PATH"), environment("CUDA_HOME"), std::string("/usr/local/cuda")}) {
    if (toolkit.empty()) continue;
    const std::string folder = toolkit + "/lib64/";
    for (const std::string& name : names) paths.push_back(folder + name);
  }
  return paths;
}

}  // namespace tercet::platform
