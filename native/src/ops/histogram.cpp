#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "core/checks.h"
#include "core/copy.h"
#include "core/element.h"
#include "ops/terms.h"
#include "tercet/reduce.h"

namespace tercet {
namespace {

using detail::divide_up;

constexpr std::int64_t max_bins = 1 << 30;
constexpr std::int64_t local_slots = 8192;

/// As in kernels/histogram.cl.
struct Bins {
  std::int32_t count = 0;
  std::int32_t copy_shift = 0;
  std::int32_t integer_low = 0;
  std::int32_t integer_shift = 0;
  std::int32_t need_clearing = 0;
};

/// Whether the type tells the edges apart well enough that a first guess is at most one bin out.
template <class Real>
bool resolves(double low, double high, double step) {
  using Limits = std::numeric_limits<Real>;
  const double reach = std::max(std::abs(low), std::abs(high));
  return reach < Limits::max() / 4 && step > Limits::min() && step >= 16 * Limits::epsilon() * reach;
}

/// Whether subtracting and shifting finds a value's bin.
bool suits_integers(ElementType type, double low, double high, double step) {
  int exponent = 0;
  const bool may_wrap = low < 0 && (type == ElementType::uint32 || type == ElementType::uint64);
  return detail::is_integer(type) && !may_wrap && low == std::floor(low) && high == std::floor(high) &&
         low >= -max_bins && high <= max_bins && step >= 1 && std::frexp(step, &exponent) == 0.5;
}

}  // namespace

void histogram(const AnyBuffer& x, const AnyBuffer& counts, double low, double high, const Stream& stream) {
  detail::Operation operation("histogram", detail::device_of(x), stream);
  const backend::View target = operation.use(counts);
  const Element counter = counts.element();
  const ElementType type = x.element().type;
  if (detail::is_complex(type)) operation.refuse("complex numbers have no order; count their absolute values");
  if (!detail::is_integer(counter.type) || counter.size < 4 ||
      (counter.size == 4 && x.size() > std::numeric_limits<std::int32_t>::max())) {
    operation.refuse(counter, " cannot count ", x.size(), " values; use int64");
  }
  if (counts.size() < 1 || counts.size() > max_bins) {
    operation.refuse("there must be 1 to ", max_bins, " bins, not ", counts.size());
  }
  const double step = (high - low) / static_cast<double>(counts.size());
  if (!resolves<double>(low, high, step)) {
    operation.refuse(low, " to ", high, " cannot be divided into ", counts.size(), " bins; give a wider, finite range");
  }

  const bool shifts = suits_integers(type, low, high, step);
  const bool is_single = shifts || (type == ElementType::float32 && resolves<float>(low, high, step));
  const ElementType real = is_single ? ElementType::float32 : ElementType::float64;
  detail::Terms terms(operation, x, element_of(real));
  terms.keep_from(target, false);

  // A block tallies in local memory if it can: by value for bytes, and otherwise by bin.
  const bool by_value = x.element().size == 1;
  const std::int64_t slots = by_value ? 256 : counts.size() + 1;
  const bool is_local = slots <= local_slots;
  const detail::Batch batch = terms.on_host() ? detail::Batch{256, 1} : terms.batch(64);
  const auto configure = [&](CompileOptions& options, ElementType) {
    options.define("BY_VALUE", by_value ? 1 : 0);
    options.define("SHIFTS", shifts ? 1 : 0);
    options.define("LOCAL_SLOTS", is_local ? local_slots : 0);
    options.define("COUNT_WORDS", counter.size / 4);
    return detail::is_integer(type) ? type : real;
  };
  const detail::BuiltIn kernel = terms.kernel("histogram.cl", "histogram", batch,
                                              detail::variant_of(shifts, is_local, counter.size), std::cref(configure));
  if (x.size() == 0) {
    detail::fill_zeros(operation, target);
    return;
  }

  const std::int64_t batches = divide_up(x.size() + batch.phase, batch.size());
  const std::int64_t threads = terms.on_host() ? 1 : block_size(kernel, std::clamp<std::int64_t>(batches, 256, 512));
  const std::int64_t tiles = divide_up(batches, threads);
  const std::int64_t units = operation.device().info.compute_units;
  const std::int64_t wanted = terms.on_host() ? std::min(divide_up(tiles, 256), units) : std::min(tiles, 4 * units);
  const std::int64_t blocks = std::max(wanted, divide_up(x.size(), 1 << 30));  // A block's tallies have 32 bits.
  const bool clears = blocks == 1 && counts.size() < local_slots;              // One launch fewer.
  if (!clears) detail::fill_zeros(operation, target);

  // With a copy of the tallies for each lane of a warp, no two lanes meet in a bank of local memory.
  const std::int64_t copies = std::min({local_slots / slots, x.size() / blocks / slots / 2, threads, std::int64_t{32}});
  const Bins bins = {static_cast<std::int32_t>(counts.size()), std::ilogb(std::max<std::int64_t>(copies, 1)),
                     shifts ? static_cast<std::int32_t>(low) : 0, std::ilogb(step), clears ? 1 : 0};
  const auto range = detail::bits_of({low, high}, terms.real());
  const auto steps = detail::bits_of({step, 1 / step}, terms.real());
  operation.submit([&](backend::Stream& queue) {
    terms.launch(queue, kernel, Grid::blocks(blocks).threads(threads), x.size(), batch.phase, tiles, bins, range, steps,
                 target);
  });
}

}  // namespace tercet
