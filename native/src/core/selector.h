#pragma once

#include <string_view>
#include <vector>

#include "backends/backend.h"

// Turns the selectors of Device::open and DeviceGroup::open into devices. A driver starts only when a selector needs
// it.

namespace tercet::detail {

const backend::Candidate& select_one(std::string_view selector);
std::vector<const backend::Candidate*> select_all(std::string_view selector);

}  // namespace tercet::detail
