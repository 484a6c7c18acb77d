#include "platform/regular_file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>

namespace tercet::platform {

std::optional<std::string> read_start(const std::string& path, std::int64_t max_bytes) {
  return read_start(Descriptor(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)), max_bytes);
}

std::optional<std::string> read_start(const Descriptor& file, std::int64_t max_bytes) {
  struct stat status{};
  if (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  std::string contents(std::min<std::int64_t>(status.st_size, max_bytes), '\0');
  for (std::size_t filled = 0; filled < contents.size();) {
    const ssize_t count = read(file.get(), contents.data() + filled, contents.size() - filled);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return std::nullopt;
    if (count == 0) contents.resize(filled);
    filled += count;
  }
  return contents;
}

}  // namespace tercet::platform
