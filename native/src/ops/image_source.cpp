#include "ops/image_source.h"

#include <algorithm>

#include "core/element.h"
#include "core/text.h"
#include "platform/embedded.h"

namespace tercet {
std::span<const EmbeddedFile> built_in_kernel_files();
}

namespace tercet::detail {
namespace {

constexpr std::string_view header_path = "/tercet/images.h";
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

std::string_view embedded(std::string_view name) {
  return std::ranges::find(built_in_kernel_files(), name, &EmbeddedFile::name)->contents;
}

/// A comment, a literal, a word, or else one character.
std::string_view first_token(std::string_view text) {
  const auto through = [&](std::string_view end) {
    return text.substr(0, std::min(text.find(end, 2), text.size()) + end.size());
  };
  if (text.starts_with("//")) return through("\n");
  if (text.starts_with("/*")) return through("*/");
  if (text[0] == '"' || text[0] == '\'') {
    std::size_t end = 1;
    while (end < text.size() && text[end] != text[0] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
    return text.substr(0, end + 1);
  }
  return text.substr(0, std::max<std::size_t>(text.find_first_not_of(name_characters), 1));
}

std::string macros_for(const Image& image) {
  const std::string_view type = kernel_type_name(image.type);
  const int rank = image.shape.rank();
  const auto length = [&](int from_end) { return from_end < rank ? image.shape[rank - 1 - from_end] : 1; };
  // The sum makes an int of a bool, for which there is no conversion function.
  const std::string conversion =
      is_real(image.type) ? cat("((", type, ")(x))") : cat("convert_", type, "_sat((x) + 0)");
  const std::string text = cat("#define IMAGE_$_PIXEL_TYPE ", type, "\n#define CONVERT_$_PIXEL_TYPE(x) ", conversion,
                               "\n#define IMAGE_SIZE_$_WIDTH ", length(0), "\n#define IMAGE_SIZE_$_HEIGHT ", length(1),
                               "\n#define IMAGE_SIZE_$_DEPTH ", length(2), "\n#define TERCET_$_PIXELS ", type,
                               "2\n#define TERCET_$_INDEX ", image.shape.count() <= INT32_MAX ? "int" : "long",
                               "\n#define TERCET_$_IS_VOLUME ", rank == 3 ? 1 : 0, '\n', embedded("image.cl"));
  std::string named;
  for (const char c : text) c == '$' ? named += image.name : named += c;
  return named;
}

}  // namespace

bool is_identifier(std::string_view text) {
  return !text.empty() && text.find_first_not_of(name_characters) == std::string_view::npos;
}

ImageSource::ImageSource(std::string_view source) : text_(cat("#include \"", header_path, "\"\n#line 1\n")) {
  if (source.starts_with(byte_order_mark)) source.remove_prefix(byte_order_mark.size());
  constexpr std::string_view before = "IMAGE_";
  constexpr std::string_view after = "_TYPE";
  for (std::int64_t depth = 0; !source.empty();) {
    const std::string_view token = first_token(source);
    source.remove_prefix(token.size());
    if (token == "(" || token == "{") ++depth;
    if (token == ")" || token == "}") --depth;
    text_ += token == "sampler_t" && depth == 0 ? "SAMPLER_T" : token;
    if (token.size() > before.size() + after.size() && token.starts_with(before) && token.ends_with(after) &&
        !token.ends_with("_PIXEL_TYPE")) {
      image_names_.emplace_back(token.substr(before.size(), token.size() - before.size() - after.size()));
    }
  }
}

void ImageSource::specialise(CompileOptions& options, std::span<const Image> images) {
  std::string header(embedded("images.cl"));
  for (const Image& image : images) header += macros_for(image);
  options.header(std::string(header_path), std::move(header));
}

}  // namespace tercet::detail
