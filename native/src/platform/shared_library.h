#pragma once

#include <string>
#include <vector>

namespace tercet::platform {

/// A library loaded at run time. It is never unloaded, because drivers keep threads and exit handlers.
class SharedLibrary {
 public:
  /// Loads the first of the names or paths that loads.
  explicit SharedLibrary(const std::vector<std::string>& names);

  explicit operator bool() const { return handle_ != nullptr; }

  /// Why none loaded, or the first symbol that `bind` missed.
  const std::string& error() const { return error_; }

  /// Null if it is missing.
  void* symbol(const char* name) const;

  template <class Function>
  void bind(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(symbol(name));
    if (function == nullptr && error_.empty()) error_ = name_ + " is too old: it lacks " + name;
  }

 private:
  void* handle_ = nullptr;
  std::string name_;
  std::string error_;
};

/// The names, then the same names in each folder where a CUDA Toolkit usually is.
std::vector<std::string> with_cuda_toolkit_paths(const std::vector<std::string>& names);

}  // namespace tercet::platform

// For lists of a library's entry points. The name is expanded first, since headers map some to versioned symbols.
#define TERCET_QUOTE(name) #name
#define TERCET_DECLARE_ENTRY(name) decltype(&::name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
#define TERCET_BIND_ENTRY(name) library.bind(name, TERCET_QUOTE(name));
