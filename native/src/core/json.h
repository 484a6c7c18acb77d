#pragma once

#include <nlohmann/json.hpp>

namespace tercet::detail {

/// Bytes that are not UTF-8, as a path's may be, become replacement characters.
inline std::string to_text(const nlohmann::json& value, int indent = -1) {
  return value.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace tercet::detail
