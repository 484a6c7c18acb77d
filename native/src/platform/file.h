#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

// Regular files that are read or written piece by piece. Every failure is a std::system_error.

namespace tercet::platform {

class File {
 public:
  /// Opens it for reading.
  explicit File(const std::string& path);

  std::int64_t size() const;
  /// Reads less than asked for only at the end.
  std::size_t read(std::span<std::byte> bytes);
  void write(std::span<const std::byte> bytes);

  /// For a library that takes one.
  std::FILE* stream() const { return stream_.get(); }

 protected:
  File() = default;
  void adopt(int descriptor, const char* mode);

 private:
  struct Closer {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
  };

  std::unique_ptr<std::FILE, Closer> stream_;
};

/// A new file that takes the place of `path` at `commit`, and otherwise leaves no trace. It keeps the permissions of
/// the old file, and follows a symbolic link.
class Replacement : public File {
 public:
  explicit Replacement(const std::string& path);
  ~Replacement();
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

  void commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path temporary_;
};

}  // namespace tercet::platform
