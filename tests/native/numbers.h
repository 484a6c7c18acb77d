#pragma once

#include "support/dft.h"
#include "support/suite.h"

// Device data of the four floating types, with the type chosen at run time.

namespace tercet::testing {

using Numbers = std::vector<ComplexD>;
using Sizes = std::vector<std::int64_t>;

constexpr std::array floating_types = {ElementType::float32, ElementType::float64, ElementType::complex64,
                                       ElementType::complex128};

inline bool is_complex(ElementType type) { return type >= ElementType::complex64; }
inline bool is_single(ElementType type) { return type == ElementType::float32 || type == ElementType::complex64; }
inline double tolerance_of(ElementType type) { return is_single(type) ? single_tolerance : double_tolerance; }

/// Random numbers that the type holds exactly.
inline Numbers noise_of(ElementType type, std::int64_t count, unsigned seed) {
  Numbers values = noise<ComplexD>(count, seed);
  const auto coarse = [](double part) { return std::round(part * 0x1p20) * 0x1p-20; };
  for (ComplexD& value : values) value = {coarse(value.real()), is_complex(type) ? coarse(value.imag()) : 0};
  return values;
}

/// A view in the middle of a buffer, whose other elements must stay as they are.
class Guarded {
 public:
  Guarded(const Device& gpu, ElementType type, const Numbers& values, const Shape& shape, std::int64_t offset)
      : type_(type),
        offset_(offset),
        whole_(upload(gpu, values)),
        view_(whole_.cast_at(offset, element_of(type), shape)) {}

  const AnyBuffer& operator*() const { return view_; }

  Numbers download() const {
    std::vector<double> parts;
    if (is_single(type_)) {
      const Floats floats = Buffer<float>(whole_.cast(element_of<float>())).download();
      parts.assign(floats.begin(), floats.end());
    } else {
      parts = Buffer<double>(whole_.cast(element_of<double>())).download();
    }
    Numbers all(whole_.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i] = is_complex(type_) ? ComplexD(parts[2 * i], parts[2 * i + 1]) : parts[i];
    }
    EXPECT_EQ(std::count(all.begin(), all.begin() + offset_, guard), offset_);
    EXPECT_EQ(all.back(), guard);
    return {all.begin() + offset_, all.end() - 1};
  }

 private:
  static constexpr ComplexD guard = 12345;

  AnyBuffer upload(const Device& gpu, Numbers values) const {
    values.insert(values.begin(), offset_, guard);
    values.push_back(guard);
    std::vector<double> parts;
    for (const ComplexD& value : values) {
      parts.push_back(value.real());
      if (is_complex(type_)) parts.push_back(value.imag());
    }
    const AnyBuffer buffer =
        is_single(type_) ? AnyBuffer(gpu.upload(Floats(parts.begin(), parts.end()))) : AnyBuffer(gpu.upload(parts));
    return buffer.cast(element_of(type_));
  }

  ElementType type_;
  std::int64_t offset_;
  AnyBuffer whole_;
  AnyBuffer view_;
};

}  // namespace tercet::testing
