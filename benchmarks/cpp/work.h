#pragma once

#include <tercet/tercet.h>

#include <functional>
#include <string>

namespace tercet::bench {

using Work = std::function<void()>;

// Each gives an empty function for work of another topic.

Work prepare_layout(const std::string& work, const Device& gpu, std::int64_t side);
Work prepare_arrays(const std::string& work, const Device& gpu, std::int64_t size);
Work prepare_blas(const std::string& work, const Device& gpu, std::int64_t size);

}  // namespace tercet::bench
