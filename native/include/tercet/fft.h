#pragma once

#include <cstdint>
#include <memory>

#include "tercet/any_buffer.h"
#include "tercet/pipeline.h"

namespace tercet {

namespace detail {
class PlanState;
}

enum class Precision : std::uint8_t { single, double_ };  // NOLINT(readability-identifier-naming): `double` is taken

enum class FftDirection : std::uint8_t { forward, inverse };

/// What an inverse real transform may do with its input.
enum class FftInput : std::uint8_t {
  keep,     ///< It survives, and any input gives what NumPy's `irfftn` gives, times n.
  give_up,  ///< It is Hermitian and may be overwritten, which saves a pass over it.
};

/// A transform of 1 to 3 axes, slowest first. It is unnormalised: forward then inverse multiplies by n.
struct FftSpec {
  Precision precision = Precision::single;
  bool is_real = false;
  Shape lengths;
  std::int64_t batch_count = 1;

  /// Real to complex and back. The spectrum has n/2+1 elements on its last axis.
  static FftSpec real(Precision precision, const Shape& lengths) { return {precision, true, lengths, 1}; }
  static FftSpec complex(Precision precision, const Shape& lengths) { return {precision, false, lengths, 1}; }

  /// `count` transforms, one after the other in memory.
  FftSpec batch(std::int64_t count) const {
    FftSpec result = *this;
    result.batch_count = count;
    return result;
  }
};

/// A flat buffer may be longer than the plan needs; a shaped one must match it. Input and output may overlap.
class TERCET_API FftPlan {
 public:
  const FftSpec& spec() const;

  /// The shapes of the two sides. The batch is the first axis unless it is 1.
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

}  // namespace tercet
