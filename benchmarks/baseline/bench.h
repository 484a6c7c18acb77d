#pragma once

#include <cstdint>

// The part of the benchmark that all three languages share: the rows, the vendors' plain calls, the clock and the
// table. A language supplies only Tercet's side of each row:
//
//   bench_start("C++", filter);
//   while (const char* work = bench_next()) {
//     prepare `work` at bench_size() on bench_device();
//     while (bench_again()) { do it bench_repeats() times; wait for the device; }
//   }
//   return bench_finish();

#pragma GCC visibility push(default)
extern "C" {

/// Runs only the rows whose "work device size baseline" matches the regular expression `filter`; all if it is empty.
/// "sweep DEVICE [POWER [PATTERN]]" runs the sweep in their place: see schedule.h.
void bench_start(const char* language, const char* filter);

/// Null after the last row. A row whose baseline cannot run here is printed as skipped.
const char* bench_next();
const char* bench_device();
std::int64_t bench_size();
/// How many elements into an allocation the work's buffers start.
std::int64_t bench_offset();
int bench_repeats();

/// Times Tercet's round from the last call to this one, and a round of the baseline in between. Returns 0, having
/// printed the row, when there have been enough.
int bench_again();

/// Prints the summary, and returns the exit code.
int bench_finish();
}
#pragma GCC visibility pop
