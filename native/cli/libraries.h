#pragma once

#include <string>
#include <vector>

namespace tercet::cli {

/// Something that is loaded or started at first use.
struct Library {
  std::string name;
  std::string purpose;
  std::string found;    ///< Its version or place.
  std::string problem;  ///< If it is missing: the cause and the remedy.
};

std::vector<Library> find_libraries();

}  // namespace tercet::cli
