#include <algorithm>

#include "core/checks.h"
#include "core/copy.h"
#include "core/element.h"
#include "ops/reducer.h"

namespace tercet {
namespace {

using detail::divide_up;

void prefix_sum(std::string_view name, const AnyBuffer& x, const AnyBuffer& output, bool is_inclusive,
                const Stream& stream) {
  detail::Operation operation(name, detail::device_of(x), stream);
  const Element element = output.element();
  detail::Terms terms(operation, x, element);
  const backend::View target = detail::use_output(operation, output, x.shape());
  const bool is_integer = detail::is_integer(element.type);
  if (is_integer && !detail::is_integer(x.element().type)) {
    operation.refuse("sums of ", x.element(), " cannot be ", element, "; use a floating-point output");
  }

  // Only integers give the same sum in whatever order the blocks finish.
  const bool looks_back = is_integer && operation.device().traits.target == compile::Target::cuda;
  const ElementType wrapping = element.size == 8 ? ElementType::uint64 : ElementType::uint32;
  const Element sum = is_integer ? element_of(wrapping) : element;
  terms.keep_from(target, true);
  detail::Batch batch = {64, 1};
  if (!terms.on_host()) {
    batch = terms.batch(0, &target);
    if (batch.phase != 0 && !looks_back) batch = {};  // The first pass needs spans of equal length.
    batch.packs = std::clamp<std::int64_t>(128 / (sum.size * batch.width), 1, looks_back ? 16 : 4);
  }
  const detail::BuiltIn scan =
      terms.kernel("scan.cl", "scan", batch, detail::variant_of(is_inclusive), [&](CompileOptions& options, auto) {
        options.define("INCLUSIVE", is_inclusive ? 1 : 0);
        options.define("LOOKS_BACK", looks_back ? 1 : 0);
        return sum.type;
      });
  const std::int64_t count = x.size();
  if (count == 0) return;

  const std::int64_t batches = divide_up(count + batch.phase, batch.size());
  const std::int64_t threads = terms.on_host() ? 1 : block_size(scan, std::min<std::int64_t>(batches, 256));
  const std::int64_t tiles = divide_up(batches, threads);
  const std::int64_t units = operation.device().info.compute_units;
  const std::int64_t most_blocks = terms.on_host() ? std::clamp<std::int64_t>(count >> 17, 1, units) : 8 * units;
  const std::int64_t tiles_per_block = looks_back ? 1 : divide_up(tiles, most_blocks);
  const std::int64_t blocks = divide_up(tiles, tiles_per_block);

  // What a block learns of those before it: their states as they go, or their sums from a first pass.
  backend::View earlier;
  if (blocks > 1) earlier = operation.temporary(blocks * sum.size * 2);
  if (blocks > 1 && looks_back) {
    detail::fill_zeros(operation, earlier);
  } else if (blocks > 1) {
    const detail::Terms spans(operation, x, sum);
    const detail::Reducer reducer(spans, Reduction::sum, {blocks - 1, tiles_per_block * threads * batch.size()});
    operation.submit([&](backend::Stream& queue) { reducer.enqueue(queue, earlier); });
  }
  operation.submit([&](backend::Stream& queue) {
    terms.launch(queue, scan, Grid::blocks(blocks).threads(threads), count, batch.phase, tiles_per_block, earlier,
                 target);
  });
}

}  // namespace

void inclusive_sum(const AnyBuffer& x, const AnyBuffer& output, const Stream& stream) {
  prefix_sum("inclusive sum", x, output, true, stream);
}

void exclusive_sum(const AnyBuffer& x, const AnyBuffer& output, const Stream& stream) {
  prefix_sum("exclusive sum", x, output, false, stream);
}

}  // namespace tercet
