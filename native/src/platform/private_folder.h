#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/descriptor.h"

namespace tercet::platform {

/// A folder that only this user can write. It is held open, so it cannot be swapped for another after the check.
/// Nothing here throws: what cannot be read is absent, and what cannot be written is dropped.
class PrivateFolder {
 public:
  struct Entry {
    std::string name;
    std::int64_t bytes = 0;
    std::int64_t last_use = 0;
  };

  /// Makes the folder if it is missing. Empty if that fails, or if anyone else could write it.
  static std::optional<PrivateFolder> open(const std::string& path);
  std::optional<PrivateFolder> open_child(const std::string& name) const;

  /// Counts as a use. Empty for a file that anyone else could have written.
  std::optional<std::string> read(const std::string& name, std::int64_t max_bytes) const;
  /// Readers see the old file or the new one. Meanwhile it is written under a longer name that starts with `name`.
  void write(const std::string& name, std::string_view contents) const;
  void remove(const std::string& name) const;
  std::vector<Entry> files() const;

 private:
  explicit PrivateFolder(Descriptor folder) : folder_(std::move(folder)) {}
  static std::optional<PrivateFolder> open_at(int parent, const std::string& path);

  Descriptor folder_;
};

/// Where this user's programs keep their caches; empty if there is no home.
std::string user_cache_folder();

}  // namespace tercet::platform
