#include "backends/emulator/definedness.h"

#include <algorithm>
#include <new>

namespace tercet::emulator {
namespace {

/// Calls `visit(word, mask)` for the words of a range of bits, until it returns true.
template <class Visit>
bool find_word(std::int64_t offset, std::int64_t count, const Visit& visit) {
  while (count > 0) {
    const std::int64_t taken = std::min(count, 64 - offset % 64);
    if (visit(offset / 64, ~std::uint64_t{0} >> (64 - taken) << offset % 64)) return true;
    offset += taken;
    count -= taken;
  }
  return false;
}

}  // namespace

void Definedness::reset(std::int64_t bytes) {
  size_ = bytes;
  prefix_ = 0;
  bits_.reset();
}

void Definedness::stop_tracking() {
  prefix_ = everything;
  bits_.reset();
}

void Definedness::copy(std::int64_t offset, const Definedness& source, std::int64_t source_offset, std::int64_t bytes) {
  if (prefix_ == everything) return;
  if (source.prefix_ >= source_offset + bytes) {
    define(offset, bytes);
    return;
  }
  if (prefix_ > offset) {
    if (prefix_ > offset + bytes) set_bits(offset + bytes, prefix_ - offset - bytes);
    prefix_ = offset;
  }
  if (bits_) {
    find_word(offset, bytes, [&](std::int64_t word, std::uint64_t mask) {
      bits_.get()[word] &= ~mask;
      return false;
    });
  }
  constexpr std::int64_t piece = 64;
  for (std::int64_t start = 0; start < bytes; start += piece) {
    const std::int64_t end = std::min(start + piece, bytes);
    if (!source.any(source_offset + start, end - start)) continue;
    for (std::int64_t i = start; i < end; ++i) {
      if (source.any(source_offset + i, 1)) define(offset + i, 1);
    }
  }
}

bool Definedness::any_bit(std::int64_t offset, std::int64_t bytes) const {
  return bits_ && find_word(offset, bytes,
                            [&](std::int64_t word, std::uint64_t mask) { return (bits_.get()[word] & mask) != 0; });
}

void Definedness::set_bits(std::int64_t offset, std::int64_t bytes) {
  // The pages of a large calloc cost nothing until they are touched.
  if (!bits_) bits_.reset(static_cast<std::uint64_t*>(std::calloc(size_ / 64 + 1, sizeof(std::uint64_t))));
  if (!bits_) throw std::bad_alloc();
  find_word(offset, bytes, [&](std::int64_t word, std::uint64_t mask) {
    bits_.get()[word] |= mask;
    return false;
  });
}

}  // namespace tercet::emulator
