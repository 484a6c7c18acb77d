#include <algorithm>
#include <numeric>

#include "core/checks.h"
#include "core/copy.h"
#include "core/element.h"
#include "ops/fft_plan.h"
#include "ops/fft_repack.h"
#include "tercet/device.h"

namespace tercet {
namespace detail {
namespace {

constexpr std::string_view planning = "plan convolution";

/// The lengths along the kernel's axes, after the size of the batch.
struct Extents {
  Extents(const Element& element, const Shape& signal_shape, const Shape& kernel_shape, ConvolutionMode mode) {
    if (!is_real(component_of(element.type)) || element != element_of(element.type)) {
      fail(planning, "the type is ", element, ", and must be float32, float64, complex64 or complex128");
    }
    if (mode > ConvolutionMode::valid) fail(planning, "there is no mode ", static_cast<int>(mode));
    checked_bytes(planning, element, std::max(signal_shape.count(), kernel_shape.count()));
    const int batch_rank = signal_shape.rank() - kernel_shape.rank();
    const auto refuse = [&](std::string_view reason) {
      fail(planning, "the signal is ", signal_shape, " and the kernel ", kernel_shape, "; ", reason);
    };
    if (batch_rank < 0) refuse("the kernel must have no more axes than the signal");
    std::vector<std::int64_t> shape(signal_shape.lengths().begin(), signal_shape.lengths().begin() + batch_rank);
    for (const std::int64_t length : shape) signal[0] *= length;
    output[0] = padded[0] = signal[0];

    for (int axis = 0; axis < kernel_shape.rank(); ++axis) {
      const std::int64_t n = signal.emplace_back(signal_shape[batch_rank + axis]);
      const std::int64_t k = kernel.emplace_back(kernel_shape[axis]);
      if (n == 0 || k == 0) refuse("each convolved axis needs at least 1 element");
      if (mode == ConvolutionMode::valid && k > n) refuse("a valid convolution needs the kernel to be no longer");
      const std::int64_t start = std::array<std::int64_t, 3>{0, (k - 1) / 2, k - 1}.at(static_cast<int>(mode));
      origin.push_back(start);
      shape.push_back(output.emplace_back(mode == ConvolutionMode::same ? n : n + k - 1 - 2 * start));
      // What wraps around may land on the part that is not kept. Real transforms are faster at even lengths.
      const std::int64_t needed = std::max(n + k - 1 - start, k);
      const bool is_halved = is_real(element.type) && axis == kernel_shape.rank() - 1;
      padded.push_back(is_halved ? 2 * next_fast_length(divide_up(needed, 2)) : next_fast_length(needed));
    }
    output_shape = Shape(shape);
  }

  std::vector<std::int64_t> signal = {1};
  std::vector<std::int64_t> kernel = {1};
  std::vector<std::int64_t> output = {1};
  std::vector<std::int64_t> padded = {1};
  std::vector<std::int64_t> origin = {0};  ///< Of the output, within the full convolution.
  Shape output_shape;
};

FftSpec spec_of(const Element& element, std::span<const std::int64_t> padded) {
  const Precision precision = is_double(element.type) ? Precision::double_ : Precision::single;
  const Shape lengths(padded.subspan(1));
  return FftSpec{precision, is_real(element.type), lengths, padded[0]}.in_place();
}

}  // namespace

/// Pads both arrays with zeros, and multiplies their spectra.
class ConvolutionState {
 public:
  ConvolutionState(DeviceState& device, const Element& element, const Shape& signal, const Shape& kernel,
                   ConvolutionMode mode)
      : element_(element),
        signal_shape_(signal),
        kernel_shape_(kernel),
        extents_(element, signal, kernel, mode),
        plan_(device, spec_of(element, extents_.padded)),
        padded_strides_(plan_.signal.strides) {
    padded_strides_.insert(padded_strides_.begin(), plan_.signal.item_stride);
  }

  const Shape& output_shape() const { return extents_.output_shape; }

  void run(const AnyBuffer& signal, const AnyBuffer& kernel, const AnyBuffer& output, const Stream& stream) {
    Operation operation("convolution", plan_.device(), stream);
    plan_.require_open(operation.name());
    const backend::View signal_view = use_planned(operation, "signal", signal, element_, signal_shape_);
    const backend::View kernel_view = use_planned(operation, "kernel", kernel, element_, kernel_shape_);
    const backend::View output_view = use_planned(operation, "output", output, element_, output_shape());
    const std::int64_t batch = extents_.signal[0];
    if (batch == 0) return;

    const backend::View filter = spectrum_of(operation, kernel_view, extents_.kernel);
    const backend::View work = spectrum_of(operation, signal_view, extents_.signal);
    spectrum_kernel(operation, "apply_filter", element_.type)
        .run(operation, Grid::items(batch * plan_.spectrum.packed_count), work, filter, plan_.spectrum.packed_count);
    plan_.execute(operation, FftDirection::inverse, work, work, batch, FftInput::give_up);

    const std::int64_t skipped = element_.size * std::inner_product(extents_.origin.begin(), extents_.origin.end(),
                                                                    padded_strides_.begin(), std::int64_t{0});
    repack(operation, {work.part(skipped, work.bytes - skipped), element_.type, padded_strides_},
           {output_view, element_.type, dense_strides(extents_.output)}, extents_.output,
           1 / static_cast<double>(plan_.spec.lengths.count()));
  }

  void close() noexcept { plan_.close(); }

 private:
  backend::View spectrum_of(Operation& operation, const backend::View& input, std::span<const std::int64_t> lengths) {
    const backend::View padded = operation.temporary(lengths[0] * padded_strides_[0] * element_.size);
    fill_zeros(operation, padded);
    repack(operation, {input, element_.type, dense_strides(lengths)}, {padded, element_.type, padded_strides_},
           lengths);
    plan_.execute(operation, FftDirection::forward, padded, padded, lengths[0], FftInput::keep);
    return padded;
  }

  const Element element_;
  const Shape signal_shape_;
  const Shape kernel_shape_;
  const Extents extents_;
  PlanState plan_;
  std::vector<std::int64_t> padded_strides_;
};

}  // namespace detail

using detail::Access;

Convolution Device::plan_convolution(const Element& element, const Shape& signal, const Shape& kernel,
                                     ConvolutionMode mode) const {
  return Access::make<Convolution>(
      std::make_shared<detail::ConvolutionState>(Access::state(*this), element, signal, kernel, mode));
}

Shape Convolution::output_shape() const { return Access::state(*this).output_shape(); }

void Convolution::run(const AnyBuffer& signal, const AnyBuffer& kernel, const AnyBuffer& output,
                      const Stream& stream) const {
  Access::state(*this).run(signal, kernel, output, stream);
}

void Convolution::close() const noexcept { Access::close(*this); }

}  // namespace tercet
