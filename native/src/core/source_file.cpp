#include "core/source_file.h"

#include <system_error>

#include "core/text.h"
#include "platform/read_file.h"

namespace tercet::detail {

using compile::Language;

Language language_of(const std::string& name) {
  const std::string lower = lower_case(name);
  if (lower.ends_with(".cl")) return Language::opencl_c;
  if (lower.ends_with(".cu") || lower.ends_with(".cuh")) return Language::cuda;
  if (lower.ends_with(".ptx") || lower.ends_with(".cubin") || lower.ends_with(".fatbin")) {
    return Language::nvidia_binary;
  }
  fail("load", name, " does not end in .cl, .cu, .ptx, .cubin or .fatbin, so its language is unknown; ",
       "rename it, or compile its text");
}

std::string read_source(const std::string& path) {
  constexpr std::int64_t max_file_bytes = 1 << 30;
  try {
    return platform::read_whole_file(path, max_file_bytes);
  } catch (const std::system_error& error) {
    fail("load", "cannot read ", path, ": ", error.code().message());
  }
}

compile::Request make_request(Language language, const std::string& name, std::string_view source,
                              const CompileOptions& options) {
  compile::Request request;
  request.language = language;
  request.source = source;
  request.options = options;
  request.options.name = name;
  return request;
}

}  // namespace tercet::detail
