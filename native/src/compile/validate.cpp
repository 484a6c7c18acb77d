#include "compile/validate.h"

#include <algorithm>

#include "compile/protocol.h"
#include "core/text.h"

namespace tercet::compile {
namespace {

using detail::fail;

constexpr std::string_view line_ends("\n\r\0", 3);

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Whether the text has only the characters of identifiers, and `others`.
bool is_made_of_names(std::string_view text, std::string_view others) {
  return std::ranges::all_of(text, [&](char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
           others.find(c) != std::string_view::npos;
  });
}

bool is_macro_head(std::string_view macro) {
  const std::string_view name = macro.substr(0, macro.find('('));
  if (name.empty() || is_digit(name.front()) || !is_made_of_names(name, "")) return false;
  const std::string_view parameters = macro.substr(name.size());
  return parameters.empty() ||
         (parameters.ends_with(')') && is_made_of_names(parameters.substr(1, parameters.size() - 2), ", ."));
}

bool may_leave_comment_open(std::string_view text) {
  const std::size_t start = text.rfind("/*");
  return start != std::string_view::npos && text.find("*/", start + 2) == std::string_view::npos;
}

bool may_leave_raw_string_open(std::string_view text) {
  constexpr std::size_t longest_delimiter = 16;
  for (std::size_t start = 0; (start = text.find("R\"")) != std::string_view::npos;) {
    text.remove_prefix(start + 2);
    const std::size_t length = text.substr(0, longest_delimiter + 1).find_first_of("() \\");
    if (length == std::string_view::npos || text[length] != '(') continue;
    if (text.find(detail::cat(')', text.substr(0, length), '"')) == std::string_view::npos) return true;
  }
  return false;
}

/// Whether a comment, a raw string or a line continuation might run on into the next line, in either language.
bool runs_on(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t\f\v") + 1);
  const bool is_plain_string = text.size() >= 2 && text.front() == '"' && text.find('"', 1) == text.size() - 1;
  return text.ends_with('\\') || text.ends_with("?\?/") ||
         (!is_plain_string && (may_leave_comment_open(text) || may_leave_raw_string_open(text)));
}

bool has_balanced_parentheses(std::string_view text) {
  int depth = 0;
  for (const char c : text) {
    if (c == '(') ++depth;
    if (c == ')' && --depth < 0) return false;
  }
  return depth == 0;
}

void validate_size(std::string_view name, std::string_view text) {
  if (static_cast<std::int64_t>(text.size()) > max_source_bytes) {
    fail("compile", name, " has ", text.size(), " bytes, and the limit is ", max_source_bytes >> 20,
         " MiB; pass large tables in buffers");
  }
}

}  // namespace

void validate_define(std::string_view macro, std::string_view text) {
  if (!is_macro_head(macro)) {
    fail("define", '"', macro, "\" is not a macro name; use letters, digits and _, as in SIZE or SQUARE(x)");
  }
  if (text.find_first_of(line_ends) != std::string_view::npos || runs_on(text)) {
    fail("define", "the text of ", macro,
         " does not end on its own line; remove line breaks, a final backslash and unclosed comments");
  }
}

void validate_instance(std::string_view kernel) {
  if (kernel.empty() || !is_made_of_names(kernel, ":<>,*&+-()[] ") || !has_balanced_parentheses(kernel)) {
    fail("instantiate", '"', kernel, "\" does not name a kernel template's instance, as scale<float> does");
  }
}

void validate_path(std::string_view what, std::string_view path) {
  if (path.empty()) fail("compile", what, " is empty; give a path");
  if (path.find_first_of(line_ends) != std::string_view::npos) {
    fail("compile", what, " \"", path.substr(0, path.find_first_of(line_ends)),
         "...\" has a line break or a zero byte; remove it");
  }
}

void validate(const Request& request) {
  const CompileOptions& options = request.options;
  validate_path("the source's name", options.name);
  validate_size(options.name, request.source);
  for (const auto& [macro, text] : options.defines) {
    validate_define(macro, text);
    validate_size(macro, text);
  }
  for (const std::string& directory : options.include_directories) validate_path("an include directory", directory);
  for (const auto& [path, text] : options.headers) {
    validate_path("a header's path", path);
    validate_size(path, text);
  }
  for (const std::string& kernel : options.template_instances) {
    validate_instance(kernel);
    if (request.language != Language::cuda) {
      fail("compile", "OpenCL C has no templates, so ", kernel, " cannot be instantiated; compile it as CUDA C++");
    }
  }
  if (request.language == Language::nvidia_binary) {
    fail("compile", options.name, " is already compiled for NVIDIA GPUs; load it on a CUDA device");
  }
  if (request.language == Language::cuda && request.target == Target::opencl) {
    fail("compile", "an OpenCL device cannot run the CUDA C++ in ", options.name,
         "; use a CUDA device or the emulator, or write the kernel in OpenCL C");
  }
}

}  // namespace tercet::compile
