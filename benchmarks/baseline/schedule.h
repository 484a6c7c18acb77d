#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "rows.h"

namespace tercet::bench {

/// What stands behind the calls of bench.h: which rows there are, and how each is timed and printed.
class Schedule {
 public:
  virtual ~Schedule() = default;

  virtual const char* next() = 0;
  virtual const Row& row() const = 0;
  virtual bool again() = 0;
  virtual int finish() const = 0;
};

/// `options` is "DEVICE [POWER [PATTERN]]": the large size is 2^POWER elements, and PATTERN chooses works by name.
std::unique_ptr<Schedule> make_sweep(const std::string& language, const std::string& options);

}  // namespace tercet::bench
