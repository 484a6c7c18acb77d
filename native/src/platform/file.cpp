#include "platform/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

namespace tercet::platform {
namespace {

[[noreturn]] void fail(int code = errno) { throw std::system_error(code, std::generic_category()); }

void require_regular(const struct stat& status) {
  if (S_ISDIR(status.st_mode)) fail(EISDIR);
  if (!S_ISREG(status.st_mode)) throw std::system_error(ESPIPE, std::generic_category(), "it is not a regular file");
}

/// Also where the last link leads to nothing yet.
std::filesystem::path follow_links(std::filesystem::path path) {
  std::error_code error;
  for (int links = 0; is_symlink(path, error); ++links) {
    if (links == 40) fail(ELOOP);
    path = path.parent_path() / read_symlink(path);
  }
  return path;
}

}  // namespace

File::File(const std::string& path) {
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  adopt(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC), "rb");
  size();
}

void File::adopt(int descriptor, const char* mode) {
  if (descriptor < 0) fail();
  stream_.reset(fdopen(descriptor, mode));
  if (stream_) return;
  close(descriptor);
  fail(ENOMEM);
}

std::int64_t File::size() const {
  struct stat status{};
  if (fstat(fileno(stream()), &status) != 0) fail();
  require_regular(status);
  return status.st_size;
}

std::size_t File::read(std::span<std::byte> bytes) {  // NOLINT(readability-make-member-function-const): it moves on
  const std::size_t count = std::fread(bytes.data(), 1, bytes.size(), stream());
  if (std::ferror(stream()) != 0) fail();
  return count;
}

void File::write(std::span<const std::byte> bytes) {  // NOLINT(readability-make-member-function-const): likewise
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream()) != bytes.size()) fail();
}

Replacement::Replacement(const std::string& path) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists) require_regular(old);
  if (exists ? access(path.c_str(), W_OK) != 0 : errno != ENOENT) fail();

  target_ = follow_links(path);
  std::random_device random;
  const std::filesystem::path temporary =
      target_.parent_path() / (".tercet-" + std::to_string(random()) + std::to_string(random()));
  adopt(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? old.st_mode & 0700 : 0666), "wb");
  temporary_ = temporary;
  if (!exists) return;
  // The old group's rights must not pass to another group. Some file systems have neither owners nor modes.
  const int descriptor = fileno(stream());
  const bool has_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 || fchown(descriptor, -1, old.st_gid) == 0;
  fchmod(descriptor, old.st_mode & (has_group ? 0777 : 0707));
}

Replacement::~Replacement() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void Replacement::commit() {
  if (std::fflush(stream()) != 0 || fsync(fileno(stream())) != 0) fail();
  if (std::ferror(stream()) != 0) fail(EIO);
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

}  // namespace tercet::platform
