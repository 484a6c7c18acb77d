#pragma once

#include <span>
#include <vector>

#include "tercet/any_buffer.h"

namespace tercet {

/// Device memory of `T`. It lives until it is closed, or until it and its views have gone out of scope.
template <DeviceValue T>
class Buffer : public AnyBuffer {
 public:
  /// Refuses a buffer of another element type.
  explicit Buffer(AnyBuffer buffer) : AnyBuffer(std::move(buffer)) { detail::require_element(*this, element_of<T>()); }

  Buffer slice(std::int64_t offset, std::int64_t count) const { return Buffer(AnyBuffer::slice(offset, count)); }
  Buffer reshape(const Shape& shape) const { return Buffer(AnyBuffer::reshape(shape)); }

  template <DeviceValue U>
  Buffer<U> cast() const {
    return Buffer<U>(AnyBuffer::cast(element_of<U>()));
  }

  template <DeviceValue U>
  Buffer<U> cast(const Shape& shape) const {
    return cast_at<U>(0, shape);
  }

  template <DeviceValue U>
  Buffer<U> cast_at(std::int64_t offset, const Shape& shape) const {
    return Buffer<U>(AnyBuffer::cast_at(offset, element_of<U>(), shape));
  }

  void copy_from(std::span<const T> source, const Stream& stream = {}) const {
    AnyBuffer::copy_from(HostInput(source), stream);
  }

  void copy_to(std::span<T> destination, const Stream& stream = {}) const {
    AnyBuffer::copy_to(HostOutput(destination), stream);
  }

  void copy_to(const Buffer& destination, const Stream& stream = {}) const { AnyBuffer::copy_to(destination, stream); }

  std::vector<T> download(const Stream& stream = {}) const {
    std::vector<T> result(size());
    copy_to(result, stream);
    return result;
  }

  void copy_region_from(std::span<const T> source, const Shape& source_shape, const Region& region,
                        const Stream& stream = {}) const {
    AnyBuffer::copy_region_from(HostInput(source), source_shape, region, stream);
  }

  void copy_region_to(std::span<T> destination, const Shape& destination_shape, const Region& region,
                      const Stream& stream = {}) const {
    AnyBuffer::copy_region_to(HostOutput(destination), destination_shape, region, stream);
  }

  void copy_region_to(const Buffer& destination, const Region& region, const Stream& stream = {}) const {
    AnyBuffer::copy_region_to(destination, region, stream);
  }

  void fill(const T& value, const Stream& stream = {}) const { fill_with(std::as_bytes(std::span(&value, 1)), stream); }
};

}  // namespace tercet
