#pragma once

#include <cstdint>
#include <memory>

#include "tercet/buffer.h"

namespace tercet {

namespace detail {
class DeviceState;
}

/// BLAS on float, double and both complex types.
class TERCET_API Blas {
 public:
  /// The 1-based position of the first element of largest magnitude (|re| + |im| if complex), or of the first NaN;
  /// 0 for an empty vector. Waits for the stream.
  std::int64_t iamax(const AnyBuffer& x, const Stream& stream = {}) const { return iamax(x, x.size(), 1, stream); }
  std::int64_t iamax(const AnyBuffer& x, std::int64_t count, std::int64_t stride, const Stream& stream = {}) const;

  /// The same for the smallest magnitude.
  std::int64_t iamin(const AnyBuffer& x, const Stream& stream = {}) const { return iamin(x, x.size(), 1, stream); }
  std::int64_t iamin(const AnyBuffer& x, std::int64_t count, std::int64_t stride, const Stream& stream = {}) const;

  /// These leave the position in the first element of `result` and do not wait, so they can be recorded.
  void iamax_into(const Buffer<std::int64_t>& result, const AnyBuffer& x, std::int64_t count, std::int64_t stride,
                  const Stream& stream = {}) const;
  void iamin_into(const Buffer<std::int64_t>& result, const AnyBuffer& x, std::int64_t count, std::int64_t stride,
                  const Stream& stream = {}) const;

 private:
  friend detail::Access;
  explicit Blas(std::shared_ptr<detail::DeviceState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::DeviceState> state_;
};

}  // namespace tercet
