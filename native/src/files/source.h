#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <system_error>

#include "core/text.h"
#include "tercet/files.h"

namespace tercet::files {

/// What is wrong with a file's contents, and the remedy.
struct BadFile : std::runtime_error {
  template <class... Parts>
  explicit BadFile(const char* first, const Parts&... parts) : std::runtime_error(detail::cat(first, parts...)) {}
};

/// A file, or an entry of an archive, that is read from start to end.
class Source {
 public:
  /// `read` fills all that it is given, unless it comes to the end.
  Source(std::int64_t bytes, std::function<std::size_t(std::span<std::byte>)> read)
      : left_(bytes), read_(std::move(read)) {}

  std::int64_t left() const { return left_; }

  void require(std::int64_t bytes) const {
    if (bytes > left_) throw BadFile("it is truncated: at least ", bytes - left_, " bytes are missing; save it again");
  }

  void read(std::span<std::byte> bytes) {
    require(std::ssize(bytes));
    if (read_(bytes) != bytes.size()) throw BadFile("it is truncated: its data ends early; save it again");
    left_ -= std::ssize(bytes);
  }

 private:
  std::int64_t left_;
  std::function<std::size_t(std::span<std::byte>)> read_;
};

/// Runs `work`, and reports a failure with the file as the operation's FileError.
template <class Work>
auto with_file(std::string_view operation, const std::string& path, const Work& work) {
  if (path.empty() || path.find('\0') != std::string::npos) {
    detail::fail(operation, "the path is empty, or holds a zero byte; give the path of a file");
  }
  try {
    return work();
  } catch (const BadFile& error) {
    detail::fail<FileError>(operation, path, ": ", error.what());
  } catch (const std::system_error& error) {
    detail::fail<FileError>(operation, path, ": ", error.what());
  }
}

}  // namespace tercet::files
