#include "tercet/compile_options.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "compile/validate.h"
#include "core/text.h"

namespace tercet {
namespace {

template <class T>
std::string floating_literal(T value) {
  constexpr bool is_float = std::is_same_v<T, float>;
  std::string text;
  if (std::isfinite(value)) {
    text = detail::cat(std::abs(value));
    if (text.find_first_of(".e") == std::string::npos) text += ".0";
    if (is_float) text += 'f';
  } else {
    text = detail::cat(is_float ? "((float)" : "((double)", std::isnan(value) ? "NAN)" : "INFINITY)");
  }
  return std::signbit(value) ? "(-" + text + ")" : text;
}

/// Removes leading blanks and then `word`, if that is what follows them.
bool skip(std::string_view& text, std::string_view word) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  if (!text.starts_with(word)) return false;
  text.remove_prefix(word.size());
  return true;
}

}  // namespace

CompileOptions& CompileOptions::define(const std::string& macro, const std::string& text) {
  compile::validate_define(macro, text);
  defines[macro] = text;
  return *this;
}

CompileOptions& CompileOptions::define(const std::string& macro, float value) {
  return define(macro, floating_literal(value));
}

CompileOptions& CompileOptions::define(const std::string& macro, double value) {
  return define(macro, floating_literal(value));
}

CompileOptions& CompileOptions::include_directory(std::string path) {
  compile::validate_path("an include directory", path);
  include_directories.push_back(std::move(path));
  return *this;
}

CompileOptions& CompileOptions::header(const std::string& path, std::string text) {
  compile::validate_path("a header's path", path);
  headers[path] = std::move(text);
  return *this;
}

CompileOptions& CompileOptions::instantiate(std::string kernel) {
  compile::validate_instance(kernel);
  template_instances.push_back(std::move(kernel));
  return *this;
}

std::vector<std::string> include_candidates(const std::string& path, std::string_view source,
                                            const CompileOptions& options) {
  std::vector<std::string> candidates;
  const auto add = [&](const std::filesystem::path& folder, std::string_view name) {
    std::string candidate = (folder / name).lexically_normal();
    if (std::ranges::find(candidates, candidate) == candidates.end()) candidates.push_back(std::move(candidate));
  };
  // An include in a comment or a skipped branch only adds a path that the compiler will not ask for.
  for (std::size_t hash = 0; (hash = source.find('#')) != std::string_view::npos;) {
    source.remove_prefix(hash + 1);
    if (!skip(source, "include")) continue;
    const bool quoted = skip(source, "\"");
    if (!quoted && !skip(source, "<")) continue;
    const std::string_view name = source.substr(0, source.find_first_of("\">\r\n"));
    if (name.empty()) continue;
    if (quoted) add(std::filesystem::path(path).parent_path(), name);
    for (const std::string& directory : options.include_directories) add(directory, name);
  }
  return candidates;
}

}  // namespace tercet
