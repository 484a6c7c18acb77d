#include "backends/emulator/shadow.h"

#include <memory>

namespace tercet::emulator {

void Shadow::clear() {
  lines_.clear();
  recent_ = {};
  arena_.release();
}

Cell* Shadow::new_cells(std::uint64_t count) {
  Cell* cells = std::pmr::polymorphic_allocator<Cell>(&arena_).allocate(count);
  std::uninitialized_value_construct_n(cells, count);
  return cells;
}

const Shadow::Line& Shadow::find(Area area, std::uintptr_t address, bool needs_bytes) {
  const std::uintptr_t start = address - address % line_bytes;
  Line& line = lines_[{area.allocation != nullptr ? area.allocation->number : 0, start}];
  if (line.cells == nullptr) {
    const std::uint64_t shift = needs_bytes ? 0 : 2;
    line = {area, start, new_cells(line_bytes >> shift), shift};
  } else if (needs_bytes && line.shift != 0) {
    Cell* cells = new_cells(line_bytes);
    for (std::uint64_t i = 0; i < line_bytes; ++i) cells[i] = line.cells[i >> line.shift];
    line = {area, start, cells, 0};
  }
  return line;
}

}  // namespace tercet::emulator
