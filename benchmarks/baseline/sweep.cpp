// Times each kind of work at four sizes, with no baseline. tools/sweep_report.py ranks the gaps between them.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <regex>
#include <sstream>

#include "schedule.h"
#include "timed.h"

namespace tercet::bench {
namespace {

/// What a work's size counts.
enum class Unit : std::uint8_t {
  none,
  elements,
  float_bytes,
  side,
  product_side,  ///< Of square matrices, whose cost is the cube of it.
  rows,          ///< Of 4096 elements.
  whole_rows,    ///< Elements, in such rows.
  matrices,      ///< Elements, in fours.
};

struct Family {
  Unit unit;
  int smaller_by;  ///< A power of two, for work that is slow by nature.
  const char* works;
};

constexpr std::array families = {
    Family{Unit::none, 0, "view allocate launch event replay"},
    Family{Unit::float_bytes, 3, "upload download pinned_upload pinned_download"},
    Family{Unit::elements, 3, "pipeline"},
    Family{Unit::elements, 0, "allocate_zeros fill copy user_kernel"},
    Family{Unit::side, 0, "copy_region"},
    Family{Unit::rows, 1, "fft_batch"},
    Family{Unit::rows, 4, "fft_batch_arrays"},
    Family{Unit::side, 2, "fft_r2c fft_columns"},
    Family{Unit::elements, 0, "iamax blas_dot blas_nrm2 blas_axpy"},
    Family{Unit::side, 0, "blas_gemv blas_ger"},
    Family{Unit::product_side, 3, "blas_gemm blas_trsm"},
    Family{Unit::elements, 0, "sum argmax prefix_int prefix_float histogram_byte histogram_float add map convert"},
    Family{Unit::whole_rows, 0, "sum_rows sum_columns multiply_add_2d"},
    Family{Unit::matrices, 1, "multiply_2x2"},
    Family{Unit::side, 0, "transpose fft_shift pad_reflect median_3x3 random_uniform random_normal image_kernel"},
    Family{Unit::elements, 6, "save_npy load_npy"},
};

constexpr std::int64_t row_length = 4096;
constexpr std::int64_t small_elements = 1024;
constexpr std::size_t min_rounds = 3;

// Small work is timed for longer, since its cost is the call's, which a JIT compiler must first see.
constexpr double small_seconds = 0.1;
constexpr double large_seconds = 0.01;

std::int64_t next_prime(std::int64_t n) {
  for (std::int64_t divisor = 2; divisor * divisor <= n; ++divisor) {
    if (n % divisor == 0) return next_prime(n + 1);
  }
  return n;
}

struct Sized {
  std::int64_t size;
  std::int64_t elements;
};

Sized size_for(Unit unit, std::int64_t elements, bool is_awkward) {
  const auto adjusted = [&](std::int64_t n) { return is_awkward ? next_prime(n + 1) : n; };
  const std::int64_t rows = adjusted(std::max<std::int64_t>(elements / row_length, 1));
  const std::int64_t multiple = elements >= 1 << 16 ? 128 : 8;
  const std::int64_t side = adjusted(std::llround(std::sqrt(elements) / static_cast<double>(multiple)) * multiple);
  const std::int64_t count = adjusted(elements);
  const std::int64_t fours = 4 * adjusted(elements / 4);
  // In the order of Unit.
  return std::array<Sized, 8>{{{1, 1},
                               {count, count},
                               {4 * count, count},
                               {side, side * side},
                               {side, side * side * side},
                               {rows, rows * row_length},
                               {rows * row_length, rows * row_length},
                               {fours, fours}}}
      .at(static_cast<std::size_t>(unit));
}

class Sweep : public Schedule {
 public:
  Sweep(std::string language, const std::string& options) : language_(std::move(language)) {
    std::istringstream words(options);
    std::string pattern;
    words >> device_;
    int power = device_.starts_with("cuda") || device_ == "gpu" ? 25 : 20;
    words >> power >> pattern;
    const std::regex chosen(pattern);
    for (const Family& family : families) {
      std::istringstream works(family.works);
      for (std::string work; works >> work;) {
        if (std::regex_search(work, chosen)) add(work, family, std::clamp(power, 16, 28));
      }
    }
  }

  const Row& row() const override { return cases_.at(next_ - 1).row; }

  const char* next() override {
    times_.clear();
    calls_ = 0;
    return next_++ < cases_.size() ? row().work.c_str() : nullptr;
  }

  bool again() override {
    const double time = now();
    if (++calls_ <= 2) row_start_ = time;  // The first round may compile.
    if (calls_ > 2) times_.push_back(time - round_start_);
    if (times_.size() >= min_rounds && time > row_start_ + (row().label == "small" ? small_seconds : large_seconds)) {
      // The fastest leaves out the rounds before the JIT compiler, and those that other programs disturbed.
      std::printf("sweep %s %s %s %s %lld %.3f\n", language_.c_str(), device_.c_str(), row().work.c_str(),
                  row().label.c_str(), static_cast<long long>(cases_.at(next_ - 1).elements),
                  std::ranges::min(times_) / row().repeats * 1e6);
      std::fflush(stdout);
      return false;
    }
    round_start_ = now();
    return true;
  }

  int finish() const override { return cases_.empty() ? 1 : 0; }

 private:
  struct Case {
    Row row;
    std::int64_t elements;
  };

  void add(const std::string& work, const Family& family, int power) {
    const std::int64_t large = std::int64_t{1} << (power - family.smaller_by);
    const auto add_case = [&](const std::string& label, std::int64_t elements, int repeats) {
      const bool is_awkward = label == "awkward";
      const Sized sized = size_for(family.unit, elements, is_awkward);
      Row row{.work = work, .device = device_, .size = sized.size, .label = label, .repeats = repeats};
      row.offset = is_awkward ? 1 : 0;
      cases_.push_back({row, sized.elements});
    };
    add_case("small", small_elements, work.ends_with("npy") ? 1 : 50);
    if (family.unit == Unit::none) return;
    add_case("large", large, family.smaller_by == 0 ? 5 : 1);
    add_case("awkward", large, family.smaller_by == 0 ? 5 : 1);
    // Ten times the cost, for a product of matrices.
    add_case("tenfold", family.unit == Unit::product_side ? large * 464 / 100 : large * 10, 1);
  }

  std::string language_;
  std::string device_;
  std::vector<Case> cases_;
  std::size_t next_ = 0;
  std::vector<double> times_;
  int calls_ = 0;
  double row_start_ = 0;
  double round_start_ = 0;
};

}  // namespace

std::unique_ptr<Schedule> make_sweep(const std::string& language, const std::string& options) {
  return std::make_unique<Sweep>(language, options);
}

}  // namespace tercet::bench
