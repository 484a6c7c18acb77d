#include "backends/emulator/races.h"

namespace tercet::emulator {

void RaceFinder::begin_block(const Area& shared) {
  if (!order.begin_block()) shadow_.clear();
  shared_defined_.reset(static_cast<std::int64_t>(shared.bytes));
}

void RaceFinder::visit_footprint(
    const std::function<void(Allocation&, std::int64_t start, std::int64_t end, const Site&)>& visit) const {
  struct Run {
    Allocation* allocation = nullptr;
    std::int64_t start = 0;
    std::int64_t end = 0;
    const Site* site = nullptr;
  } run;
  const auto flush = [&] {
    if (run.site != nullptr) visit(*run.allocation, run.start, run.end, *run.site);
  };
  for (const auto& [key, line] : shadow_.lines()) {
    Allocation* allocation = line.area.allocation;
    if (allocation == nullptr) continue;
    for (std::uint64_t i = 0; i < Shadow::line_bytes >> line.shift; ++i) {
      const Record& record = line.cells[i].write.time != 0 ? line.cells[i].write : line.cells[i].last;
      if (record.time == 0) continue;
      const Site& site = sites_[record.tag.site()];
      const auto start = static_cast<std::int64_t>(line.address + (i << line.shift) - allocation->address);
      if (run.allocation != allocation || run.end != start || run.site->kind != site.kind) {
        flush();
        run = {allocation, start, start, &site};
      }
      run.end += std::int64_t{1} << line.shift;
    }
  }
  flush();
}

}  // namespace tercet::emulator
