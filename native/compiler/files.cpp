#include "files.h"

#include <filesystem>

#include "compile/digest.h"
#include "core/text.h"
#include "cuda/headers.h"
#include "embedded_files.h"
#include "platform/regular_file.h"
#include "reply.h"

namespace tercet::compiler {
namespace {

std::string normalize(std::string_view path) { return std::filesystem::path(path).lexically_normal(); }

std::optional<Files::File> find_built_in(const std::string& path) {
  const std::string_view name = resolve_alias(std::string_view(path).substr(built_in_folder.size()));
  for (const auto& files : {kernel_headers(), clang_headers()}) {
    for (const EmbeddedFile& file : files) {
      if (file.name != name) continue;
      const std::string own_path = detail::cat(built_in_folder, name);
      return {{own_path, own_path, file.contents}};
    }
  }
  return std::nullopt;
}

}  // namespace

Files::Files(const CompileOptions& options) {
  for (const auto& [path, text] : options.headers) put(path, text);
}

void Files::put(const std::string& path, std::string contents) {
  const std::string name = normalize(path);
  in_memory_.emplace_hint(in_memory_.lower_bound(name), name, std::move(contents));
}

std::optional<Files::File> Files::find(const std::string& path) {
  const bool only_in_memory = path.starts_with(memory_folder);
  const std::string name = normalize(only_in_memory ? path.substr(memory_folder.size()) : path);
  if (const auto held = in_memory_.lower_bound(name); held != in_memory_.end() && held->first == name) {
    return {{name, name, held->second}};
  }
  if (only_in_memory) return std::nullopt;
  if (name.starts_with(built_in_folder)) return find_built_in(name);

  const auto [entry, is_new] = on_disk_.try_emplace(path);
  std::optional<std::string>& contents = entry->second;
  if (is_new) contents = platform::read_start(path, compile::max_source_bytes + 1);
  if (!contents) return std::nullopt;
  if (static_cast<std::int64_t>(contents->size()) > compile::max_source_bytes) {
    give_up({detail::cat(name, " is larger than the limit of ", compile::max_source_bytes >> 20,
                         " MiB; pass large tables in buffers"),
             name});
  }
  // Past a symbolic link, ".." leads elsewhere than the tidied path says.
  std::error_code unreadable;
  const bool is_same = std::filesystem::equivalent(path, name, unreadable);
  return {{is_same ? name : path, std::filesystem::weakly_canonical(path, unreadable), *contents}};
}

std::vector<compile::Dependency> Files::dependencies() const {
  std::vector<compile::Dependency> dependencies;
  dependencies.reserve(on_disk_.size());
  for (const auto& [path, contents] : on_disk_)
    dependencies.push_back({path, contents ? compile::digest(*contents) : ""});
  return dependencies;
}

}  // namespace tercet::compiler
