#include "core/copy.h"
#include "core/element.h"
#include "ops/reducer.h"
#include "tercet/blas.h"

namespace tercet {
namespace {

using detail::Access;
using detail::Operation;

class Search {
 public:
  Search(Operation& operation, Reduction reduction, const AnyBuffer& x, std::int64_t count, std::int64_t stride)
      : operation_(operation), reduction_(reduction), axis_{1, count, count > 1 ? stride : 1} {
    const Element element = x.element();
    if (!detail::is_real(detail::component_of(element.type))) {
      operation.refuse("the buffer holds ", element, ", and BLAS takes float32, float64, complex64 or complex128");
    }
    if (count < 0 || stride < 1)
      operation.refuse("the count ", count, " must be 0 or more, and the stride ", stride, " 1 or more");
    if (count > 0 && (x.size() == 0 || (count - 1) > (x.size() - 1) / stride)) {
      operation.refuse(count, " elements at stride ", stride, " do not lie within the ", x.size(), " of the buffer");
    }
    magnitudes_.emplace(operation, detail::is_complex(element.type) ? "abs(real(x)) + abs(imag(x))" : "abs(x)",
                        std::array<KernelArg, 1>{x}, element_of<std::int64_t>());
  }

  std::int64_t to_host() const {
    operation_.require_live_stream();
    return axis_.length == 0 ? 0 : static_cast<std::int64_t>(reducer().to_host()[0]);
  }

  void to_device(const AnyBuffer& destination) const {
    const backend::View view = operation_.use(destination);
    if (view.bytes == 0) operation_.refuse("the result buffer is empty");
    if (axis_.length == 0) {
      detail::fill_zeros(operation_, view.part(0, 8));
      return;
    }
    const detail::Reducer search = reducer();
    operation_.submit([&](backend::Stream& stream) { search.enqueue(stream, view.part(0, 8)); });
  }

 private:
  detail::Reducer reducer() const { return {*magnitudes_, reduction_, axis_, 1}; }

  Operation& operation_;
  Reduction reduction_;
  detail::Axis axis_;
  std::optional<detail::Terms> magnitudes_;
};

}  // namespace

std::int64_t Blas::iamax(const AnyBuffer& x, std::int64_t count, std::int64_t stride, const Stream& stream) const {
  Operation operation("iamax", Access::state(*this), stream);
  return Search(operation, Reduction::argmax, x, count, stride).to_host();
}

std::int64_t Blas::iamin(const AnyBuffer& x, std::int64_t count, std::int64_t stride, const Stream& stream) const {
  Operation operation("iamin", Access::state(*this), stream);
  return Search(operation, Reduction::argmin, x, count, stride).to_host();
}

void Blas::iamax_into(const Buffer<std::int64_t>& result, const AnyBuffer& x, std::int64_t count, std::int64_t stride,
                      const Stream& stream) const {
  Operation operation("iamax", Access::state(*this), stream);
  Search(operation, Reduction::argmax, x, count, stride).to_device(result);
}

void Blas::iamin_into(const Buffer<std::int64_t>& result, const AnyBuffer& x, std::int64_t count, std::int64_t stride,
                      const Stream& stream) const {
  Operation operation("iamin", Access::state(*this), stream);
  Search(operation, Reduction::argmin, x, count, stride).to_device(result);
}

}  // namespace tercet
