#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace tercet::bench {

/// Does a row's work `repeats` times and waits for it. Returns the seconds that this took.
using Round = std::function<double(int repeats)>;

/// The baseline cannot run on this machine.
struct Unavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Row {
  std::string work;
  std::string device;
  std::int64_t size = 0;
  std::string label;
  std::string baseline;
  std::function<Round(std::int64_t size)> prepare;
  double target = 0;       ///< The baseline's time over Tercet's; 0 if the row has none of its own.
  std::int64_t bytes = 0;  ///< Moved by one repeat, where a rate means something.
  int repeats = 1;
  std::int64_t offset = 0;  ///< See bench_offset.
};

/// Work on CUDA that reads and writes `traffic` bytes in all, against the driver's copy of the same traffic.
Row against_device_copy(const std::string& work, std::int64_t size, const std::string& label, std::int64_t traffic);

void add_layout_rows(std::vector<Row>& rows);
void add_array_rows(std::vector<Row>& rows);

std::vector<Row> all_rows();

void add_blas_rows(std::vector<Row>& rows);

}  // namespace tercet::bench
