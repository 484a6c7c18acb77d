#pragma once

#include <cstdint>

#include "tercet/any_buffer.h"

// Random numbers from the Philox4x32-10 generator. An element depends on the key and its own index alone, and has the
// same bits on every device.

namespace tercet {

/// Names a sequence of random numbers, and a place in it.
struct RandomKey {
  std::uint64_t seed = 0;
  std::uint64_t counter = 0;  ///< Each value gives an independent sequence: count draws or time steps with it.
  std::uint64_t offset = 0;   ///< How many elements of the sequence to skip.
};

/// Fills numbers of any type with the generator's own bits.
TERCET_API void random_bits(const AnyBuffer& output, const RandomKey& key, const Stream& stream = {});

/// Fills floating-point numbers, or both parts of complex ones, from `low` up to but not including `high`.
TERCET_API void random_uniform(const AnyBuffer& output, const RandomKey& key, double low = 0, double high = 1,
                               const Stream& stream = {});

/// Fills floating-point numbers, or both parts of complex ones, with this mean and standard deviation.
TERCET_API void random_normal(const AnyBuffer& output, const RandomKey& key, double mean = 0, double deviation = 1,
                              const Stream& stream = {});

}  // namespace tercet
