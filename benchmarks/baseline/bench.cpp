#include "bench.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <regex>
#include <set>

#include "plain.h"
#include "schedule.h"
#include "timed.h"

namespace tercet::bench {
namespace {

// Tercet's first rounds run back to back, long enough for a JIT compiler; then the two sides take turns.
constexpr double warm_up_seconds = 0.25;
constexpr double measuring_seconds = 0.25;
constexpr std::size_t min_rounds = 7;

double median(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

class Bench : public Schedule {
 public:
  Bench(const char* language, const char* filter) {
    const std::regex pattern(filter);
    std::ranges::copy_if(all_rows(), std::back_inserter(rows_), [&](const Row& row) {
      return std::regex_search(row.work + " " + row.device + " " + row.label + " " + row.baseline, pattern);
    });
    std::printf("%-17s %-7s %-13s %-23s %12s %12s %7s %8s %7s\n", language, "device", "size", "baseline", "baseline us",
                "Tercet us", "GB/s", "ratio", "target");
  }

  const Row& row() const override { return rows_.at(next_ - 1); }

  const char* next() override {
    while (next_++ < rows_.size()) {
      try {
        baseline_ = row().prepare(row().size);
        baseline_(1);
        ours_.clear();
        theirs_.clear();
        calls_ = 0;
        return row().work.c_str();
      } catch (const Unavailable& error) {
        ++skipped_;
        if (reasons_.insert(error.what()).second) std::printf("skipped: %s\n", error.what());
      } catch (const std::exception& error) {
        fail(error);
      }
    }
    return nullptr;
  }

  bool again() override {
    const double time = now();
    if (++calls_ <= 2) row_start_ = time;  // The very first round may compile.
    if (!theirs_.empty()) ours_.push_back(time - round_start_);
    if (ours_.size() >= min_rounds && time > row_start_ + warm_up_seconds + measuring_seconds) {
      report();
      baseline_ = {};
      return false;
    }
    try {
      if (time > row_start_ + warm_up_seconds) theirs_.push_back(baseline_(row().repeats));
    } catch (const std::exception& error) {
      fail(error);
      return false;
    }
    round_start_ = now();
    return true;
  }

  int finish() const override {
    if (iamax_rows_ > 0) {
      std::printf(
          "iamax up to 2^24: %.2fx as a geometric mean (target 2); above it the target is 1.5x, or 90%% of %.0f GB/s\n",
          std::exp(iamax_logs_ / iamax_rows_), plain::peak_memory_bandwidth() / 1e9);
    }
    std::printf("%d rows measured, %d skipped, %d failed\n\n", measured_, skipped_, failed_);
    std::fflush(stdout);
    return failed_ > 0 ? 1 : 0;
  }

 private:
  void fail(const std::exception& error) {
    ++failed_;
    std::printf("%s %s: the baseline failed: %s\n", row().work.c_str(), row().label.c_str(), error.what());
  }

  void report() {
    const double ours = median(ours_) / row().repeats;
    const double theirs = median(theirs_) / row().repeats;
    const double ratio = theirs / ours;
    std::printf("%-17s %-7s %-13s %-23s %12.2f %12.2f ", row().work.c_str(), row().device.c_str(), row().label.c_str(),
                row().baseline.c_str(), theirs * 1e6, ours * 1e6);
    row().bytes > 0 ? std::printf("%7.1f", static_cast<double>(row().bytes) / ours / 1e9) : std::printf("%7s", "");
    std::printf(" %7.2fx", ratio);
    if (row().target > 0) std::printf(" %7.2f%s", row().target, ratio < row().target ? " missed" : "");
    std::printf("\n");
    std::fflush(stdout);
    ++measured_;
    if (row().work == "iamax" && row().size <= 1 << 24) {
      iamax_logs_ += std::log(ratio);
      ++iamax_rows_;
    }
  }

  std::vector<Row> rows_;
  std::size_t next_ = 0;
  Round baseline_;
  std::vector<double> ours_;
  std::vector<double> theirs_;
  int calls_ = 0;
  double row_start_ = 0;
  double round_start_ = 0;

  std::set<std::string> reasons_;
  int measured_ = 0;
  int skipped_ = 0;
  int failed_ = 0;
  int iamax_rows_ = 0;
  double iamax_logs_ = 0;
};

Schedule* current = nullptr;

}  // namespace
}  // namespace tercet::bench

using tercet::bench::current;

void bench_start(const char* language, const char* filter) {
  constexpr std::string_view sweep = "sweep ";
  current = std::string_view(filter).starts_with(sweep)
                ? tercet::bench::make_sweep(language, filter + sweep.size()).release()
                : new tercet::bench::Bench(language, filter);
}

const char* bench_next() { return current->next(); }
const char* bench_device() { return current->row().device.c_str(); }
std::int64_t bench_size() { return current->row().size; }
std::int64_t bench_offset() { return current->row().offset; }
int bench_repeats() { return current->row().repeats; }
int bench_again() { return current->again() ? 1 : 0; }
int bench_finish() { return current->finish(); }
