#include <algorithm>
#include <bit>

#include "core/checks.h"
#include "core/copy.h"
#include "core/element.h"
#include "ops/built_in.h"
#include "ops/host_result.h"
#include "tercet/blas.h"

namespace tercet {
namespace {

using detail::Access;
using detail::BuiltIn;
using detail::Operation;

enum class Extreme : std::uint8_t { largest, smallest };

// The layout of the stream's scratch memory. The counter alone must stay zero.
constexpr std::int64_t counter_offset = 0;
constexpr std::int64_t result_offset = 64;
constexpr std::int64_t partials_offset = 256;
constexpr std::int64_t partial_bytes = 16;
constexpr std::int64_t max_blocks = (Operation::scratch_bytes - partials_offset) / partial_bytes;

class Search {
 public:
  Search(Operation& operation, Extreme extreme, const AnyBuffer& x, std::int64_t count, std::int64_t stride)
      : operation_(operation),
        extreme_(extreme),
        x_(operation.use(x)),
        element_(x.element()),
        count_(count),
        stride_(stride) {
    if (!detail::is_real(detail::component_of(element_.type))) {
      operation.refuse("the buffer holds ", element_, ", and BLAS takes float32, float64, complex64 or complex128");
    }
    detail::require_precision(operation.name(), operation.device(), element_.type);
    if (count < 0 || stride < 1)
      operation.refuse("the count ", count, " must be 0 or more, and the stride ", stride, " 1 or more");
    if (count > 0 && (x.size() == 0 || (count - 1) > (x.size() - 1) / stride)) {
      operation.refuse(count, " elements at stride ", stride, " do not lie within the ", x.size(), " of the buffer");
    }
  }

  std::int64_t to_host() {
    operation_.require_live_stream();
    if (count_ == 0) return 0;
    prepare();
    return detail::wait_for_result(
        operation_, scratch_.part(result_offset, 8),
        [&](backend::Stream& stream, const backend::View& result) { enqueue(stream, result); });
  }

  void to_device(const AnyBuffer& destination) {
    const backend::View view = operation_.use(destination);
    if (view.bytes == 0) operation_.refuse("the result buffer is empty");
    if (count_ == 0) {
      detail::fill_zeros(operation_, view.part(0, 8));
      return;
    }
    prepare();
    operation_.submit([&](backend::Stream& stream) { enqueue(stream, view.part(0, 8)); });
  }

 private:
  BuiltIn kernel(std::string_view name) const {
    return {operation_, "extreme.cl", name, detail::variant_of(element_.type, extreme_),
            [this](CompileOptions& options) {
              options.define("REAL", detail::kernel_type_name(detail::component_of(element_.type)));
              options.define("KEY", detail::is_double(element_.type) ? "ulong" : "uint");
              options.define("PARTS", detail::is_complex(element_.type) ? 2 : 1);
              options.define("SMALLEST", extreme_ == Extreme::smallest ? 1 : 0);
            }};
  }

  void prepare() {
    const detail::DeviceState& device = operation_.device();
    search_.emplace(kernel("search"));
    scratch_ = operation_.scratch();
    const std::int64_t bytes = count_ * element_.size;
    if (device.traits.is_host) {
      blocks_ = std::min(detail::divide_up(bytes, 256 << 10), 4 * device.info.compute_units);
    } else {
      // A thread reads 64 bytes at a time.
      const auto wanted = std::clamp<std::uint64_t>(std::bit_ceil<std::uint64_t>(bytes / 64), 32, 512);
      threads_ = static_cast<std::int64_t>(std::min(wanted, std::bit_floor<std::uint64_t>(search_->max_threads())));
      blocks_ = std::min(detail::divide_up(bytes, threads_ * 64), 4 * device.info.compute_units);
    }
    blocks_ = std::min(blocks_, max_blocks);
    if (blocks_ > 1 && device.traits.target != compile::Target::cuda) finish_.emplace(kernel("finish"));
  }

  void enqueue(backend::Stream& stream, const backend::View& result) const {
    const auto unaligned = static_cast<std::int64_t>(-detail::placement(x_) % 16) / element_.size;
    const std::int64_t head = stride_ == 1 ? std::min(count_, unaligned) : count_;
    const backend::View partials = scratch_.part(partials_offset, blocks_ * partial_bytes);
    search_->launch(stream, Grid::blocks(blocks_).threads(threads_), x_, count_, stride_, head, partials,
                    scratch_.part(counter_offset, 4), result);
    if (finish_) finish_->launch(stream, Grid::blocks(1).threads(threads_), partials, blocks_, result);
  }

  Operation& operation_;
  Extreme extreme_;
  backend::View x_;
  Element element_;
  std::int64_t count_;
  std::int64_t stride_;

  std::optional<BuiltIn> search_;
  std::optional<BuiltIn> finish_;
  backend::View scratch_;
  std::int64_t blocks_ = 1;
  std::int64_t threads_ = 1;
};

}  // namespace

std::int64_t Blas::iamax(const AnyBuffer& x, std::int64_t count, std::int64_t stride, const Stream& stream) const {
  Operation operation("iamax", Access::state(*this), stream);
  return Search(operation, Extreme::largest, x, count, stride).to_host();
}

std::int64_t Blas::iamin(const AnyBuffer& x, std::int64_t count, std::int64_t stride, const Stream& stream) const {
  Operation operation("iamin", Access::state(*this), stream);
  return Search(operation, Extreme::smallest, x, count, stride).to_host();
}

void Blas::iamax_into(const Buffer<std::int64_t>& result, const AnyBuffer& x, std::int64_t count, std::int64_t stride,
                      const Stream& stream) const {
  Operation operation("iamax", Access::state(*this), stream);
  Search(operation, Extreme::largest, x, count, stride).to_device(result);
}

void Blas::iamin_into(const Buffer<std::int64_t>& result, const AnyBuffer& x, std::int64_t count, std::int64_t stride,
                      const Stream& stream) const {
  Operation operation("iamin", Access::state(*this), stream);
  Search(operation, Extreme::smallest, x, count, stride).to_device(result);
}

}  // namespace tercet
