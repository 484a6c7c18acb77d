#pragma once

#include <chrono>

#include "rows.h"

namespace tercet::bench {

inline double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

template <class Work, class Wait>
Round timed(const Work& work, Wait wait) {  // NOLINT(performance-unnecessary-value-param): it may be a function
  return [=](int repeats) {
    const double start = now();
    for (int i = 0; i < repeats; ++i) work();
    wait();
    return now() - start;
  };
}

/// Calls one of the vendors' loaders, whose failure means that the row cannot run here.
template <class Load>
decltype(auto) required(const Load& load) {
  try {
    return load();
  } catch (const std::runtime_error& error) {
    throw Unavailable(error.what());
  }
}

}  // namespace tercet::bench
