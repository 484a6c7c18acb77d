#include "rows.h"

#include <algorithm>

#include "plain.h"

namespace tercet::bench {
namespace {

constexpr std::int64_t kib = 1 << 10;
constexpr std::int64_t mib = 1 << 20;
constexpr std::int64_t row_bytes = plain::fft_length * 8;

std::string bytes_label(std::int64_t bytes) {
  if (bytes % mib == 0) return std::to_string(bytes / mib) + " MiB";
  return bytes % kib == 0 ? std::to_string(bytes / kib) + " KiB" : std::to_string(bytes) + " B";
}

std::string square_label(std::int64_t side) { return std::to_string(side) + " x " + std::to_string(side); }

/// Small work is repeated, so that a round is long enough for the clock.
int repeats_for(std::int64_t bytes) { return static_cast<int>(std::clamp<std::int64_t>(4 * mib / bytes, 1, 20)); }

/// The size is in bytes.
void add_copies(std::vector<Row>& rows) {
  const auto add = [&](const char* work, const char* device, std::int64_t bytes, const char* baseline, auto prepare,
                       double target) {
    rows.push_back({work, device, bytes, bytes_label(bytes), baseline, prepare, target, bytes, repeats_for(bytes)});
  };
  for (const std::int64_t bytes :
       {4 * kib, 100 * kib, 500 * kib, mib, std::int64_t{3'000'001}, 16 * mib, 256 * mib, 1024 * mib}) {
    const double target = bytes >= 256 * mib ? 3 : (bytes >= 16 * mib ? 2 : 0.95);  // NOLINT(*-nested-conditional-*)
    add("upload", "cuda", bytes, "cuMemcpyHtoD", plain::upload, target);
    add("download", "cuda", bytes, "cuMemcpyDtoH", plain::download, target);
  }
  for (const std::int64_t bytes : {mib, 256 * mib}) {
    add("pinned_upload", "cuda", bytes, "cuMemcpyHtoDAsync", plain::pinned_upload, 0.97);
    add("pinned_download", "cuda", bytes, "cuMemcpyDtoHAsync", plain::pinned_download, 0.97);
  }
  add("upload", "opencl", 256 * mib, "clEnqueueWriteBuffer", plain::opencl_upload, 2);
  add("download", "opencl", 256 * mib, "clEnqueueReadBuffer", plain::opencl_download, 2);
}

/// The size is a number of complex transforms of length 4096, or the side of a square. All are in single precision.
void add_transforms(std::vector<Row>& rows) {
  const char* copies = "cuMemcpy + cuFFT";
  for (const std::int64_t bytes : {128 * mib, 256 * mib, 1024 * mib}) {
    Row row{
        "fft_batch_arrays", "cuda", bytes / row_bytes, bytes_label(bytes), copies, plain::fft_batch_arrays, 4, bytes};
    if (bytes < 256 * mib) {
      rows.push_back(row);
      continue;
    }
    row.target = 7;
    rows.push_back(row);
    row.baseline = "CuPy, PyTorch";
    row.prepare = plain::fft_batch_arrays_in_python;
    row.target = 6;
    rows.push_back(row);
  }
  for (const std::int64_t side : {4096, 6000}) {
    rows.push_back(
        {"fft_image_arrays", "cuda", side, square_label(side), copies, plain::fft_image_arrays, 4, side * side * 8});
  }
  for (const std::int64_t batch : {16, 8192}) {
    rows.push_back(
        {"fft_batch", "cuda", batch, bytes_label(batch * row_bytes), "cuFFT", plain::fft_batch, 0.97, 0, 50});
  }
  for (const std::int64_t side : {301, 4096}) {
    rows.push_back({"fft_r2c", "cuda", side, square_label(side), "cuFFT", plain::fft_r2c, 0.97, 0, 50});
    rows.push_back({"fft_c2r", "cuda", side, square_label(side), "cuFFT", plain::fft_c2r, 0.97, 0, 50});
  }
}

}  // namespace

Row against_device_copy(const std::string& work, std::int64_t size, const std::string& label, std::int64_t traffic) {
  const auto copy = [=](std::int64_t) { return plain::device_copy(traffic); };
  return {work, "cuda", size, label, "cuMemcpyDtoDAsync", copy, 0.8, traffic, 20};
}

std::vector<Row> all_rows() {
  std::vector<Row> rows;
  add_copies(rows);
  add_transforms(rows);
  add_layout_rows(rows);
  add_blas_rows(rows);
  for (int power = 10; power <= 30; power += 2) {
    const std::int64_t count = std::int64_t{1} << power;
    rows.push_back(
        {"iamax", "cuda", count, "2^" + std::to_string(power), "cublasIsamax", plain::iamax, 0, count * 4, 10});
  }
  add_array_rows(rows);
  // The size is a number of launches of one block of 32 threads.
  rows.push_back({"launch", "cuda", 1, "1", "cuLaunchKernel", plain::launch, 1 / 1.15, 0, 1000});
  rows.push_back({"replay", "cuda", 100, "100 launches", "cuLaunchKernel", plain::launch, 4, 0, 10});
  rows.push_back({"allocate", "cuda", 16 * mib, "16 MiB", "cuMemAlloc + cuMemFree", plain::allocate, 50, 0, 50});
  return rows;
}

}  // namespace tercet::bench
