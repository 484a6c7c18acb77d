#include "plain.h"
#include "rows.h"

namespace tercet::bench {

// The size is a number of elements.
void add_array_rows(std::vector<Row>& rows) {
  const auto label = [](int power) { return "2^" + std::to_string(power); };
  const auto against_cub = [&](const std::string& work, int power, std::int64_t bytes_each, double target) {
    const auto cub = [=](std::int64_t count) { return plain::cub(work, count); };
    rows.push_back({work, "cuda", std::int64_t{1} << power, label(power), "CUB", cub, target, bytes_each << power, 10});
  };
  for (const int power : {10, 20, 28}) against_cub("sum", power, 4, power <= 20 ? 1.5 : 0.95);
  for (const int power : {16, 28}) {
    for (const char* work : {"max_int", "argmax"}) against_cub(work, power, 4, power <= 20 ? 1.5 : 0.95);
    against_cub("prefix_int", power, 8, 0.8);
    against_cub("histogram_byte", power, 1, 0.8);
    against_cub("histogram_float", power, 4, 0.8);
  }
  against_cub("prefix_long", 27, 16, 0.8);
  against_cub("prefix_float", 28, 8, 0);

  const auto against_copy = [&](const char* work, int power, std::int64_t bytes_each) {
    rows.push_back(against_device_copy(work, std::int64_t{1} << power, label(power), bytes_each << power));
  };
  against_copy("add", 12, 12);
  for (const char* work : {"add", "add_offset", "map"}) against_copy(work, 27, 12);
  against_copy("convert", 27, 5);
  against_copy("multiply_2x2", 26, 24);
  against_copy("multiply_add_2d", 27, 6);
  for (const char* work : {"sum_rows", "sum_columns"}) against_copy(work, 28, 4);
}

}  // namespace tercet::bench
