#pragma once

#include <span>
#include <string_view>

namespace tercet {

/// A file that `tercet_embed` (cmake/Embed.cmake) put into the binary. A zero byte follows its contents.
struct EmbeddedFile {
  std::string_view name;
  std::string_view contents;
};

}  // namespace tercet
