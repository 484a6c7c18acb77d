#include "platform/private_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdio>

#include "core/text.h"
#include "platform/regular_file.h"
#include "platform/system.h"

namespace tercet::platform {
namespace {

bool is_private(const Descriptor& file) {
  struct stat status{};
  return fstat(file.get(), &status) == 0 && status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

bool write_all(const Descriptor& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

}  // namespace

std::optional<PrivateFolder> PrivateFolder::open_at(int parent, const std::string& path) {
  constexpr int flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;
  Descriptor folder(openat(parent, path.c_str(), flags));
  if (!folder) {
    for (std::size_t end = 0; end != std::string::npos;) {
      end = path.find('/', end + 1);
      mkdirat(parent, path.substr(0, end).c_str(), S_IRWXU);
    }
    folder = Descriptor(openat(parent, path.c_str(), flags));
  }
  if (!is_private(folder)) return std::nullopt;
  return PrivateFolder(std::move(folder));
}

std::optional<PrivateFolder> PrivateFolder::open(const std::string& path) { return open_at(AT_FDCWD, path); }

std::optional<PrivateFolder> PrivateFolder::open_child(const std::string& name) const {
  return open_at(folder_.get(), name);
}

std::optional<std::string> PrivateFolder::read(const std::string& name, std::int64_t max_bytes) const {
  const Descriptor file(openat(folder_.get(), name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  if (!is_private(file)) return std::nullopt;
  futimens(file.get(), nullptr);
  return read_start(file, max_bytes);
}

void PrivateFolder::write(const std::string& name, std::string_view contents) const {
  // Containers that share a folder can share process numbers too, hence the clock.
  static std::atomic<int> count;
  const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
  const std::string draft = detail::cat(name, '.', getpid(), '.', count++, '.', now);
  const Descriptor file(
      openat(folder_.get(), draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!file) return;
  if (!write_all(file, contents) || renameat(folder_.get(), draft.c_str(), folder_.get(), name.c_str()) != 0) {
    remove(draft);
  }
}

void PrivateFolder::remove(const std::string& name) const { unlinkat(folder_.get(), name.c_str(), 0); }

std::vector<PrivateFolder::Entry> PrivateFolder::files() const {
  dirent** names = nullptr;
  const int count = scandirat(folder_.get(), ".", &names, nullptr, nullptr);
  std::vector<Entry> entries;
  for (int i = 0; i < count; ++i) {
    struct stat status{};
    if (fstatat(folder_.get(), names[i]->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(status.st_mode)) {
      entries.push_back(
          {names[i]->d_name, status.st_size, status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec});
    }
    std::free(names[i]);
  }
  std::free(static_cast<void*>(names));
  return entries;
}

std::string user_cache_folder() {
  if (std::string folder = environment("XDG_CACHE_HOME"); folder.starts_with('/')) return folder;
  const std::string home = environment("HOME");
  return home.empty() ? "" : home + "/.cache";
}

}  // namespace tercet::platform
