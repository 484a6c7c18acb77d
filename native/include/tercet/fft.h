#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "tercet/any_buffer.h"
#include "tercet/pipeline.h"

namespace tercet {

namespace detail {
class ConvolutionState;
class PlanState;
}  // namespace detail

enum class Precision : std::uint8_t { single, double_ };  // NOLINT(readability-identifier-naming): `double` is taken

enum class FftDirection : std::uint8_t { forward, inverse };

/// What an inverse real transform may do with its input.
enum class FftInput : std::uint8_t {
  keep,     ///< It survives, and any input gives what NumPy's `irfftn` gives, times n.
  give_up,  ///< It is Hermitian and may be overwritten, which saves a pass over it.
};

/// Which direction is divided by the number n of transformed elements. The last three are NumPy's.
enum class FftNorm : std::uint8_t {
  none,      ///< Neither, so forward then inverse multiplies by n.
  backward,  ///< The inverse.
  ortho,     ///< Both, by the square root.
  forward,
};

/// Where one side's elements lie in its buffer, counted in those elements.
struct FftLayout {
  std::vector<std::int64_t> strides;  ///< One for each of the spec's lengths.
  std::int64_t distance = 0;          ///< From one array of the batch to the next.
};

/// A transform of a row-major array: by default along all its axes, and unnormalised.
struct FftSpec {
  Precision precision = Precision::single;
  bool is_real = false;
  Shape lengths;
  std::int64_t batch_count = 1;
  std::optional<std::vector<std::int64_t>> chosen_axes;
  FftNorm normalization = FftNorm::none;
  bool is_in_place = false;
  std::optional<FftLayout> signal_places;
  std::optional<FftLayout> spectrum_places;

  /// Real to complex and back. The spectrum has n/2+1 elements on its last transformed axis.
  static FftSpec real(Precision precision, const Shape& lengths) { return {precision, true, lengths}; }
  static FftSpec complex(Precision precision, const Shape& lengths) { return {precision, false, lengths}; }

  /// `count` such arrays, one after the other in memory.
  FftSpec batch(std::int64_t count) const { return with(&FftSpec::batch_count, count); }

  /// Along these axes only, as in NumPy: -1 is the last, and a real transform halves the one that is listed last.
  FftSpec axes(const std::vector<std::int64_t>& axes) const { return with(&FftSpec::chosen_axes, axes); }

  FftSpec norm(FftNorm norm) const { return with(&FftSpec::normalization, norm); }

  /// Pads a real signal's halved axis to 2(n/2+1) elements, so that signal and spectrum fill the same bytes.
  FftSpec in_place() const { return with(&FftSpec::is_in_place, true); }

  FftSpec signal_layout(const std::vector<std::int64_t>& strides, std::int64_t distance = 0) const {
    return with(&FftSpec::signal_places, FftLayout{strides, distance});
  }

  FftSpec spectrum_layout(const std::vector<std::int64_t>& strides, std::int64_t distance = 0) const {
    return with(&FftSpec::spectrum_places, FftLayout{strides, distance});
  }

 private:
  template <class Member, class Value>
  FftSpec with(Member member, const Value& value) const {
    FftSpec result = *this;
    result.*member = value;
    return result;
  }
};

/// The smallest length from `length` on with no prime factor above 7. Every device is fast at those.
TERCET_API std::int64_t next_fast_length(std::int64_t length);

/// A flat buffer may be longer than the plan needs; a shaped one must match it. Input and output may overlap.
class TERCET_API FftPlan {
 public:
  const FftSpec& spec() const;

  /// The shapes of the two sides. The batch is the first axis unless it is 1; a side with a layout is flat.
  Shape signal_shape() const;
  Shape spectrum_shape() const;

  void forward(const AnyBuffer& signal, const AnyBuffer& spectrum, const Stream& stream = {}) const;
  void inverse(const AnyBuffer& spectrum, const AnyBuffer& signal, const Stream& stream = {}) const;
  void inverse(const AnyBuffer& spectrum, const AnyBuffer& signal, FftInput input, const Stream& stream = {}) const;

  /// From array to array, with upload, transform and download overlapped. The batch may exceed the device's memory.
  /// Returns false if `progress` stopped it.
  template <std::ranges::contiguous_range In, std::ranges::contiguous_range Out>
  bool forward(const In& signal, Out&& spectrum, const Progress& progress = {}) const {
    return run(FftDirection::forward, signal, spectrum, progress);
  }

  template <std::ranges::contiguous_range In, std::ranges::contiguous_range Out>
  bool inverse(const In& spectrum, Out&& signal, const Progress& progress = {}) const {
    return run(FftDirection::inverse, spectrum, signal, progress);
  }

  /// The pipeline behind those two, for arrays of these element types. It queues each chunk's transform itself.
  Pipeline pipeline(FftDirection direction, const Element& input, const Element& output) const;

  void close() const noexcept;

 private:
  template <class In, class Out>
  bool run(FftDirection direction, const In& input, Out& output, const Progress& progress) const {
    return pipeline(direction, element_of<std::ranges::range_value_t<In>>(),
                    element_of<std::ranges::range_value_t<Out>>())
        .run(HostInput(input), HostOutput(output), {}, progress);
  }

  friend detail::Access;
  explicit FftPlan(std::shared_ptr<detail::PlanState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::PlanState> state_;
};

/// How much of a convolution to keep, as in SciPy. Along an axis, the signal has n elements and the kernel k.
enum class ConvolutionMode : std::uint8_t {
  full,   ///< n + k - 1.
  same,   ///< The n in the middle.
  valid,  ///< The n - k + 1 for which the kernel lies within the signal.
};

/// A linear convolution by FFT. A signal with more axes than the kernel is a batch along its first ones.
class TERCET_API Convolution {
 public:
  Shape output_shape() const;

  /// A flat buffer may be longer than needed; a shaped one must match. The output may overlap the inputs.
  void run(const AnyBuffer& signal, const AnyBuffer& kernel, const AnyBuffer& output, const Stream& stream = {}) const;

  void close() const noexcept;

 private:
  friend detail::Access;
  explicit Convolution(std::shared_ptr<detail::ConvolutionState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::ConvolutionState> state_;
};

}  // namespace tercet
