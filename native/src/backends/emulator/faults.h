#pragma once

#include <cstdint>

#include "backends/emulator/abi.h"
#include "backends/emulator/races.h"
#include "backends/emulator/regions.h"
#include "tercet/error.h"
#include "tercet/grid.h"

// The words and fields of every fault that the emulator reports.

namespace tercet::emulator {

class GridRun;

/// A thread, and where in the source it is.
struct Place {
  const GridRun* grid = nullptr;
  const Site* site = nullptr;
  Dim3 block = {-1, -1, -1};
  Dim3 thread = {-1, -1, -1};
};

/// A check in generated code failed. Without a region, `offset` is an address.
KernelFaultError failed_check(const Place& place, const Region* region, std::int64_t offset, std::int64_t bytes);

KernelFaultError failed_assertion(const Place& place, std::string_view condition);

/// A pointer of unknown origin is outside all that the kernel may use.
KernelFaultError stray_access(const Place& place, const Region* nearest, std::uintptr_t address, std::int64_t bytes);

KernelFaultError hazardous_access(const Place& place, const Region& region, std::int64_t offset, const Hazard& hazard);

/// Each of the two waits at a barrier, or else in a warp operation.
KernelFaultError divergence(const Place& first, bool first_at_barrier, const Place& second, bool second_at_barrier);

KernelFaultError timeout(const Place& place);

/// `grid` is the later operation, if that is a launch.
KernelFaultError stream_race(const Allocation& allocation, const Touch& later, const Touch& earlier,
                             const GridRun* grid);

}  // namespace tercet::emulator
