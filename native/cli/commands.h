#pragma once

#include <span>
#include <stdexcept>
#include <string>

// Each command takes the arguments after its name, and returns the exit code.

namespace tercet::cli {

using Arguments = std::span<const std::string>;

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

int devices(Arguments arguments);
int check(Arguments arguments);
int cache(Arguments arguments);

}  // namespace tercet::cli
