#include "backends/emulator/regions.h"

#include <algorithm>

#include "backends/emulator/grid_run.h"
#include "platform/system.h"

namespace tercet::emulator {

Regions::Regions(GridRun& grid, const Context& context, std::int64_t private_bytes) : grid_(grid) {
  const Kernel& kernel = grid.kernel;
  const auto shared = reinterpret_cast<std::uintptr_t>(context.shared);
  const auto dynamic_shared = reinterpret_cast<std::uintptr_t>(context.dynamic_shared);
  for (const ObjectInfo& object : kernel.module.info->objects) by_object_.push_back({0, object.bytes, &object});
  const auto place = [&](std::int64_t object, std::uintptr_t address, std::int64_t bytes, Allocation* allocation) {
    by_object_[object] = {address, bytes, by_object_[object].object, allocation};
    if (bytes > 0) reachable_.push_back(by_object_[object]);
  };

  for (std::int64_t i = 0; i < std::ssize(grid.views); ++i) {
    const backend::View& view = grid.views[i];
    const std::int64_t object = kernel.info.first_parameter + i;
    if (of(object).object->space == Space::local_parameter) {
      place(object, dynamic_shared + view.offset, view.bytes, nullptr);
    } else {
      place(object, view.address(), view.bytes, Memory::allocation_of(view));
    }
  }
  for (std::int64_t id = 0; id < std::ssize(by_object_); ++id) {
    const ObjectInfo& object = *of(id).object;
    if (object.space == Space::dynamic_shared) place(id, dynamic_shared, context.dynamic_shared_bytes, nullptr);
    if (object.space == Space::shared)
      place(id, shared + object.place, std::min(object.bytes, max_shared_bytes), nullptr);
  }
  reachable_.push_back({reinterpret_cast<std::uintptr_t>(context.privates), private_bytes});
  for (const auto& [object, variable] : kernel.module.variables) {
    place(object, variable->address, variable->bytes, variable.get());
  }
}

const Region* Regions::find(std::uintptr_t address, std::uint64_t bytes) {
  for (const Region& region : reachable_) {
    if (region.holds(address, bytes)) return &region;
  }
  Allocation* allocation = grid_.find_allocation(address);
  if (allocation == nullptr || is_in_argument(allocation)) return nullptr;
  const Region whole = {allocation->address, allocation->bytes, nullptr, allocation};
  return whole.holds(address, bytes) ? &reachable_.emplace_back(whole) : nullptr;
}

bool Regions::is_in_argument(const Allocation* allocation) const {
  return std::ranges::any_of(grid_.views,
                             [&](const backend::View& view) { return Memory::allocation_of(view) == allocation; });
}

const Region* Regions::nearest(std::uintptr_t address) const {
  const Allocation* allocation = grid_.machine.addresses.find(address).get();
  const Region* best = nullptr;
  std::uintptr_t best_distance = UINTPTR_MAX;
  for (const Region& region : reachable_) {
    const std::uintptr_t end = region.address + region.bytes;
    std::uintptr_t distance = address < end ? 0 : address - end;
    if (address < region.address) distance = region.address - address;
    const bool is_near = distance < platform::page_bytes || (allocation != nullptr && region.allocation == allocation);
    if (is_near && distance < best_distance) {
      best = &region;
      best_distance = distance;
    }
  }
  return best;
}

}  // namespace tercet::emulator
