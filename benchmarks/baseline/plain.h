#pragma once

#include "rows.h"

// Each row's work as a program without Tercet does it. rows.cpp says what each size counts.

namespace tercet::bench::plain {

constexpr int fft_length = 4096;

Round upload(std::int64_t bytes);
Round download(std::int64_t bytes);
Round pinned_upload(std::int64_t bytes);
Round pinned_download(std::int64_t bytes);
/// A copy within the device that reads and writes `traffic` bytes in all.
Round device_copy(std::int64_t traffic);
Round allocate(std::int64_t bytes);
Round launch(std::int64_t launches);
Round iamax(std::int64_t count);
/// One of the works in cub.cu.
Round cub(const std::string& work, std::int64_t count);

Round fft_batch(std::int64_t batch);
Round fft_r2c(std::int64_t side);
Round fft_c2r(std::int64_t side);
Round fft_batch_arrays(std::int64_t batch);
Round fft_image_arrays(std::int64_t side);
Round fft_batch_arrays_in_python(std::int64_t batch);

Round opencl_upload(std::int64_t bytes);
Round opencl_download(std::int64_t bytes);

/// The first GPU's memory clock times its bus width, in bytes per second.
double peak_memory_bandwidth();

}  // namespace tercet::bench::plain
