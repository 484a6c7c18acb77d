#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tercet/compile_options.h"

namespace tercet::glue {

/// Gathers the headers of a source that lies in a jar or an assembly, asking the caller for one path after another.
class IncludeSearch {
 public:
  IncludeSearch(const std::string& path, std::string_view contents, const CompileOptions& options);

  /// The next path to look for, or empty at the end.
  std::string next();

  /// Hands over the file at the path that `next` last gave.
  void found(std::string_view contents);

  /// The options that were given, with every header that was found.
  const CompileOptions& options() const { return options_; }

 private:
  void scan(const std::string& path, std::string_view contents);

  CompileOptions options_;
  std::set<std::string> seen_;
  std::vector<std::string> wanted_;
  std::string current_;
};

}  // namespace tercet::glue
