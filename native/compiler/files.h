#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compile/protocol.h"

namespace tercet::compiler {

/// Made-up folders: the one with the headers inside tercetc, and the root of `CompileOptions::headers`.
constexpr std::string_view built_in_folder = "<tercet>/";
constexpr std::string_view memory_folder = "<memory>/";

/// All that a compile can include. It notes each look at the disk, since the result depends on what was there.
class Files {
 public:
  struct File {
    std::string name;           ///< What messages call it.
    std::string identity;       ///< The same for all paths to it.
    std::string_view contents;  ///< A zero byte follows.
  };

  explicit Files(const CompileOptions& options);

  /// Adds or replaces a file in memory, which hides any on disk.
  void put(const std::string& path, std::string contents);
  std::optional<File> find(const std::string& path);
  std::vector<compile::Dependency> dependencies() const;

 private:
  std::multimap<std::string, std::string> in_memory_;  ///< A replaced file stays, since a parse may still refer to it.
  std::map<std::string, std::optional<std::string>> on_disk_;
};

}  // namespace tercet::compiler
