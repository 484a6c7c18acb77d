#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tercet/compile_options.h"
#include "tercet/element.h"
#include "tercet/shape.h"

// The text that makes a kernel written with clEsperanto's macros into plain OpenCL C.

namespace tercet::detail {

/// A named buffer of real numbers or integers with up to three axes.
struct Image {
  std::string name;
  ElementType type;
  Shape shape;
};

class ImageSource {
 public:
  explicit ImageSource(std::string_view source);

  /// It includes the header that `specialise` adds, and keeps the user's line numbers.
  const std::string& text() const { return text_; }

  /// Each `name` of an `IMAGE_name_TYPE` in the source.
  const std::vector<std::string>& image_names() const { return image_names_; }

  static void specialise(CompileOptions& options, std::span<const Image> images);

 private:
  std::string text_;
  std::vector<std::string> image_names_;
};

bool is_identifier(std::string_view text);

}  // namespace tercet::detail
