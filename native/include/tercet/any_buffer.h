#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "tercet/element.h"
#include "tercet/host_array.h"
#include "tercet/pinned.h"
#include "tercet/shape.h"
#include "tercet/stream.h"

namespace tercet {

namespace detail {
struct BufferState;
}

/// A box of elements to copy between two arrays of the same rank, 1 to 3. All are slowest axis first.
struct Region {
  Shape extent;
  std::vector<std::int64_t> source_origin;       ///< Empty for the first element.
  std::vector<std::int64_t> destination_origin;  ///< Likewise.
};

/// A buffer as the driver knows it.
struct NativeBuffer {
  std::uintptr_t handle = 0;  ///< A `CUdeviceptr`, a `cl_mem`, or on the emulator a host address.
  std::int64_t offset = 0;    ///< Bytes into a `cl_mem`. An address already includes it.
};

/// Device memory whose element type is known at run time. Copies of the handle share the buffer.
class TERCET_API AnyBuffer {
 public:
  Element element() const;
  const Shape& shape() const;
  std::int64_t size() const { return shape().count(); }
  std::int64_t size_in_bytes() const { return size() * element().size; }

  // Views share memory, nest, and never copy.

  /// A flat view of `count` elements from `offset` on.
  AnyBuffer slice(std::int64_t offset, std::int64_t count) const;
  AnyBuffer reshape(const Shape& shape) const;
  /// A flat view of as many whole new elements as there are.
  AnyBuffer cast(const Element& element) const;
  /// `offset` counts elements of the new type.
  AnyBuffer cast_at(std::int64_t offset, const Element& element, const Shape& shape) const;

  // A destination may be longer than its source, never shorter.

  /// Has finished with `source` when it returns.
  void copy_from(HostInput source, const Stream& stream = {}) const;
  /// Waits for the stream.
  void copy_to(HostOutput destination, const Stream& stream = {}) const;
  /// The destination may overlap this buffer, or be on another device; `stream` is of this buffer's device.
  void copy_to(const AnyBuffer& destination, const Stream& stream = {}) const;

  /// Return at once: leave the pinned memory alone until the stream has passed the copy.
  void copy_from_async(const AnyPinnedBuffer& source, const Stream& stream = {}) const;
  void copy_to_async(const AnyPinnedBuffer& destination, const Stream& stream = {}) const;

  void copy_region_from(HostInput source, const Shape& source_shape, const Region& region,
                        const Stream& stream = {}) const;
  void copy_region_to(HostOutput destination, const Shape& destination_shape, const Region& region,
                      const Stream& stream = {}) const;
  void copy_region_to(const AnyBuffer& destination, const Region& region, const Stream& stream = {}) const;

  /// Sets every element to the one in `value`.
  void fill_with(std::span<const std::byte> value, const Stream& stream = {}) const;

  NativeBuffer native_handle() const;

  /// Frees the memory once queued work is done, and makes its views unusable. Closing a view closes that view alone.
  void close() const noexcept;

 private:
  friend detail::Access;
  explicit AnyBuffer(std::shared_ptr<detail::BufferState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::BufferState> state_;
};

namespace detail {
TERCET_API void require_element(const AnyBuffer& buffer, const Element& element);
}

}  // namespace tercet
