#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "files/source.h"
#include "platform/file.h"

// Zip archives, through zlib's minizip.

namespace tercet::files {

class ArchiveReader {
 public:
  explicit ArchiveReader(const std::string& path);

  const std::vector<std::string>& names() const { return names_; }

  /// The entry with this index in `names`. It can be read while the reader lives, and until `verify`.
  Source open(std::size_t index);
  /// Reads what is left of the open entry, and tests its checksum.
  void verify();

 private:
  struct Place {
    std::uint64_t offset;
    std::uint64_t number;
  };

  void check(int status) const;
  std::size_t read(std::span<std::byte> bytes);

  platform::File file_;
  std::unique_ptr<void, int (*)(void*)> archive_;
  std::vector<std::string> names_;
  std::vector<Place> places_;
  std::int64_t unread_ = 0;
};

class ArchiveWriter {
 public:
  explicit ArchiveWriter(const std::string& path);

  static constexpr std::size_t max_name_bytes = 0xffff;

  /// Ends the entry before, and starts one of this size.
  void start(const std::string& name, std::int64_t bytes, Compression compression);
  void write(std::span<const std::byte> bytes);
  void commit();

 private:
  platform::Replacement file_;
  std::unique_ptr<void, int (*)(void*)> archive_;
};

}  // namespace tercet::files
