#include "platform/read_file.h"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace tercet::platform {

std::string read_whole_file(const std::string& path, std::int64_t max_bytes) {
  if (path.find('\0') != std::string::npos) throw std::system_error(std::make_error_code(std::errc::invalid_argument));
  const auto size = static_cast<std::int64_t>(std::filesystem::file_size(path));
  if (size > max_bytes) throw std::system_error(std::make_error_code(std::errc::file_too_large));
  std::string contents(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(contents.data(), size)) {
    throw std::system_error(errno, std::generic_category());
  }
  return contents;
}

}  // namespace tercet::platform
