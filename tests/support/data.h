#pragma once

#include <complex>
#include <cstdint>
#include <filesystem>
#include <numeric>
#include <random>
#include <string>
#include <vector>

namespace tercet::testing {

using ComplexF = std::complex<float>;
using ComplexD = std::complex<double>;
using Ints = std::vector<int>;
using Floats = std::vector<float>;

/// first, first + 1, ...
template <class T>
std::vector<T> counting(std::int64_t count, T first = 0) {
  std::vector<T> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

/// Uniform in [-1, 1), the same for the same seed.
template <class T>
std::vector<T> noise(std::int64_t count, unsigned seed = 1) {
  std::mt19937 engine(seed);
  std::uniform_real_distribution<double> uniform(-1, 1);
  std::vector<T> values(count);
  for (T& value : values) {
    if constexpr (std::is_floating_point_v<T>) {
      value = static_cast<T>(uniform(engine));
    } else {
      value = T(ComplexD{uniform(engine), uniform(engine)});
    }
  }
  return values;
}

/// A new folder, removed with all it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  std::string path(const std::string& relative = {}) const { return (root_ / relative).string(); }

  /// Returns the file's path.
  std::string write(const std::string& relative, const std::string& contents) const;

 private:
  std::filesystem::path root_;
};

}  // namespace tercet::testing
