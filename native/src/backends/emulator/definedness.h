#pragma once

#include <cstdint>
#include <cstdlib>
#include <limits>
#include <memory>

namespace tercet::emulator {

/// Which bytes of some memory have been written. At first all have.
class Definedness {
 public:
  void reset(std::int64_t bytes);
  void stop_tracking();

  void define(std::int64_t offset, std::int64_t bytes) {
    if (offset > prefix_) {
      set_bits(offset, bytes);
    } else if (offset + bytes > prefix_) {
      prefix_ = offset + bytes;
    }
  }

  void copy(std::int64_t offset, const Definedness& source, std::int64_t source_offset, std::int64_t bytes);

  /// One written byte is enough, because a struct is read with its padding.
  bool any(std::int64_t offset, std::int64_t bytes) const {
    return offset < prefix_ || (bits_ && (bits_.get()[offset >> 6] >> (offset & 63) & 1U) != 0) ||
           any_bit(offset, bytes);
  }

 private:
  static constexpr std::int64_t everything = std::numeric_limits<std::int64_t>::max();

  bool any_bit(std::int64_t offset, std::int64_t bytes) const;
  void set_bits(std::int64_t offset, std::int64_t bytes);

  struct Free {
    void operator()(std::uint64_t* bits) const { std::free(bits); }
  };

  std::int64_t size_ = 0;
  std::int64_t prefix_ = everything;  ///< Bytes below this are written. Most memory never needs more than that.
  std::unique_ptr<std::uint64_t, Free> bits_;
};

}  // namespace tercet::emulator
