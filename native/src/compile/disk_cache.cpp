#include "compile/disk_cache.h"

#include <algorithm>

#include "compile/digest.h"
#include "compile/settings.h"
#include "platform/private_folder.h"

// An entry is a file named by its key's digest: a checksum, then the value. The first digit of the name picks one of
// sixteen folders, each with an equal share of the size cap, so that a write has few files to look through.

namespace tercet::compile {
namespace {

using platform::PrivateFolder;

std::int64_t shard_capacity() { return (number_setting("TERCET_CACHE_MIB", 1024) << 20) / 16; }

std::string root_path() {
  if (std::string chosen = platform::environment("TERCET_CACHE_DIR"); !chosen.empty()) return chosen;
  const std::string all_caches = platform::user_cache_folder();
  return all_caches.empty() ? "" : all_caches + "/tercet";
}

std::optional<PrivateFolder> open_shard(const std::string& name) {
  const std::string path = root_path();
  const auto root = path.empty() ? std::nullopt : PrivateFolder::open(path);
  return root ? root->open_child(name.substr(0, 1)) : std::nullopt;
}

constexpr std::string_view digits = "0123456789abcdef";

/// With the drafts that a killed process left.
std::vector<PrivateFolder::Entry> entries_of(const PrivateFolder& shard) {
  std::vector<PrivateFolder::Entry> entries = shard.files();
  std::erase_if(entries, [](const auto& entry) {
    return std::min(entry.name.find_first_not_of(digits), entry.name.size()) != digest_length;
  });
  return entries;
}

std::string checksum(const std::string& name, std::string_view value) { return digest(name + digest(value)); }

/// Removes the entries that were used longest ago.
void trim(const PrivateFolder& shard, std::int64_t capacity) {
  std::vector<PrivateFolder::Entry> entries = entries_of(shard);
  std::ranges::sort(entries, std::greater(), &PrivateFolder::Entry::last_use);
  for (const auto& entry : entries) {
    capacity -= std::max(entry.bytes, platform::page_bytes);
    if (capacity < 0) shard.remove(entry.name);
  }
}

}  // namespace

std::optional<std::string> cache_read(std::string_view key) {
  const std::int64_t capacity = shard_capacity();
  if (capacity == 0) return std::nullopt;
  const std::string name = digest(key);
  const auto shard = open_shard(name);
  const auto entry = shard ? shard->read(name, capacity) : std::nullopt;
  if (!entry || entry->size() < digest_length) return std::nullopt;
  std::string value = entry->substr(digest_length);
  if (!entry->starts_with(checksum(name, value))) return std::nullopt;
  return value;
}

void cache_write(std::string_view key, std::string_view value) {
  const std::int64_t capacity = shard_capacity();
  if (static_cast<std::int64_t>(digest_length + value.size()) > capacity) return;
  const std::string name = digest(key);
  if (const auto shard = open_shard(name)) {
    shard->write(name, checksum(name, value).append(value));
    trim(*shard, capacity);
  }
}

CacheUsage cache_usage() {
  CacheUsage usage{.folder = root_path(), .capacity = shard_capacity() * std::ssize(digits)};
  for (const char digit : digits) {
    const auto shard = open_shard({digit});
    if (!shard) continue;
    usage.is_usable = true;
    for (const auto& entry : entries_of(*shard)) {
      ++usage.entries;
      usage.bytes += entry.bytes;
    }
  }
  return usage;
}

void cache_clear() {
  for (const char digit : digits) {
    if (const auto shard = open_shard({digit})) trim(*shard, 0);
  }
}

}  // namespace tercet::compile
