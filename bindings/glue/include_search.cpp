#include "glue/include_search.h"

namespace tercet::glue {

// NOLINTNEXTLINE(modernize-pass-by-value): the managed caller keeps its options
IncludeSearch::IncludeSearch(const std::string& path, std::string_view contents, const CompileOptions& options)
    : options_(options) {
  for (const auto& [name, text] : options_.headers) seen_.insert(name);
  for (const auto& [name, text] : options_.headers) scan(name, text);
  scan(path, contents);
}

std::string IncludeSearch::next() {
  if (wanted_.empty()) return {};
  current_ = std::move(wanted_.back());
  wanted_.pop_back();
  return current_;
}

void IncludeSearch::found(std::string_view contents) {
  options_.header(current_, std::string(contents));
  scan(current_, contents);
}

void IncludeSearch::scan(const std::string& path, std::string_view contents) {
  for (std::string& candidate : include_candidates(path, contents, options_)) {
    if (seen_.insert(candidate).second) wanted_.push_back(std::move(candidate));
  }
}

}  // namespace tercet::glue
