#include "backends/emulator/faults.h"

#include <array>
#include <charconv>

#include "backends/emulator/grid_run.h"
#include "core/text.h"

namespace tercet::emulator {
namespace {

using detail::cat;

constexpr std::uintptr_t null_page_end = 64 << 10;

std::string triple(const Dim3& index) { return cat('(', detail::join(index), ')'); }
std::string who(const Dim3& block, const Dim3& thread) {
  return cat("thread ", triple(thread), " of block ", triple(block));
}
std::string where(std::string_view file, std::int64_t line) { return line > 0 ? cat(" at ", file, ':', line) : ""; }
std::string where(const Site& site) { return where(site.file, site.line); }

std::string hexadecimal(std::uintptr_t address) {
  std::array<char, 16> digits{};
  return "0x" + std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), address, 16).ptr);
}

const char* verb(const Site& site) {
  if (site.kind == SiteKind::atomic_update) return "atomically updates";
  return writes(site.kind) ? "writes" : "reads";
}

/// Builds "kernel: what at file:line: thread (x, y, z) of block (x, y, z) detail".
class Report {
 public:
  Report(const Place& place, FaultKind kind, std::string_view what) : place_(place), what_(what) {
    fault_.kind = kind;
    fault_.kernel = place.grid->kernel.signature.name;
    fault_.block = place.block;
    fault_.thread = place.thread;
    if (place.site != nullptr && place.site->line > 0) {
      fault_.file = place.site->file;
      fault_.line = place.site->line;
    }
  }

  /// Sets the fields for a byte of a region, and returns "x[3]".
  std::string element(const Region& region, std::int64_t offset) {
    if (region.object == nullptr) {
      return region.allocation != nullptr ? cat("byte ", offset, " of a buffer that is not an argument")
                                          : "private memory";
    }
    const std::int64_t size = region.object->element_bytes;
    fault_.parameter = region.object->name;
    fault_.index = offset / size - (offset % size < 0 ? 1 : 0);
    fault_.length = region.bytes / size;
    return cat(fault_.parameter, '[', fault_.index, ']');
  }

  std::string length() const { return cat(fault_.length, fault_.length == 1 ? " element" : " elements"); }

  void other(const Site& site) {
    fault_.other_file = site.file;
    fault_.other_line = site.line;
  }

  template <class... Parts>
  KernelFaultError finish(const Parts&... parts) const {
    const std::string actor =
        place_.thread[0] < 0 ? cat("block ", triple(place_.block)) : who(place_.block, place_.thread);
    return {cat(fault_.kernel, ": ", what_, where(fault_.file, fault_.line), ": ", actor, ' ', parts...), fault_};
  }

 private:
  const Place& place_;
  std::string_view what_;
  KernelFault fault_;
};

KernelFaultError out_of_bounds(const Place& place, const Region& region, std::int64_t offset, std::int64_t bytes) {
  const Site& site = *place.site;
  const Space space = region.object != nullptr ? region.object->space : Space::private_array;
  if (space == Space::parameter && region.address == 0) {
    Report report(place, FaultKind::null_pointer, "null pointer");
    const std::string element = report.element(region, offset);
    return report.finish(verb(site), ' ', element, ", but ", region.object->name,
                         " is null or empty. Pass a buffer, or test the pointer in the kernel.");
  }
  Report report(place, writes(site.kind) ? FaultKind::out_of_bounds_write : FaultKind::out_of_bounds_read,
                writes(site.kind) ? "out-of-bounds write" : "out-of-bounds read");
  // Of an access that starts inside, the first byte outside is the one to name.
  const bool straddles = offset >= 0 && offset < region.bytes;
  const std::string element = report.element(region, straddles ? region.bytes : offset);
  if (region.object == nullptr) return report.finish(verb(site), ' ', element, ", out of bounds. Guard the index.");
  const char* remedy = "Guard the index.";
  if (space == Space::parameter) remedy = "Guard the index, or pass a longer view.";
  if (space == Space::local_parameter || space == Space::dynamic_shared) {
    remedy = "Guard the index, or launch with more shared memory.";
  }
  return report.finish(verb(site), ' ', element, straddles ? cat(" in an access of ", bytes, " bytes") : "", ", but ",
                       region.object->name, " has ", report.length(), ". ", remedy);
}

KernelFaultError misaligned(const Place& place, const Region* region, std::int64_t offset) {
  Report report(place, FaultKind::misaligned_pointer, "misaligned pointer");
  std::string what = cat("an address with a remainder of ", offset & (place.site->alignment - 1));
  if (region != nullptr) {
    what = report.element(*region, offset);
    what += cat(" (byte ", offset, " of ", report.length(), ')');
  }
  return report.finish("uses ", what, " as a type that must be aligned to ", place.site->alignment,
                       " bytes. Align the offset and the view, or use a narrower type.");
}

const char* verb(Use use) {
  if (use == Use::atomic) return "atomically updates";
  return use == Use::write ? "writes" : "reads";
}

std::string describe(const Touch& touch) {
  return cat(touch.operation->name, where(touch.file, touch.line), " on stream ", touch.operation->timeline->stream);
}

}  // namespace

KernelFaultError failed_check(const Place& place, const Region* region, std::int64_t offset, std::int64_t bytes) {
  switch (place.site->kind) {
    case SiteKind::alignment:
      return misaligned(place, region, offset);
    case SiteKind::division:
      return Report(place, FaultKind::division_by_zero, "division by zero")
          .finish("divides an integer by zero. Test the divisor first.");
    case SiteKind::recursion:
      return Report(place, FaultKind::stack_overflow, "stack overflow")
          .finish("nests calls past ", max_private_bytes >> 10, " KiB of stack. Bound the recursion, or use a loop.");
    case SiteKind::private_size:
      return Report(place, FaultKind::stack_overflow, "stack overflow")
          .finish("needs ", bytes, " bytes for its arrays, but a thread has ", max_private_bytes,
                  ". Keep them in a buffer.");
    case SiteKind::indirect_call:
      return Report(place, offset == 0 ? FaultKind::null_pointer : FaultKind::wild_pointer,
                    offset == 0 ? "null pointer" : "wild pointer")
          .finish("calls address ", hexadecimal(offset), ", where no function of this type is. Set the pointer first.");
    case SiteKind::trap:
      return Report(place, FaultKind::assertion, "trap").finish("stops the kernel.");
    case SiteKind::unreachable:
      return Report(place, FaultKind::assertion, "unreachable code")
          .finish("reaches code that must never run, such as the end of a function that has to return a value.");
    default:
      return region != nullptr ? out_of_bounds(place, *region, offset, bytes)
                               : stray_access(place, nullptr, offset, bytes);
  }
}

KernelFaultError failed_assertion(const Place& place, std::string_view condition) {
  return Report(place, FaultKind::assertion, "failed assertion").finish("finds `", condition, "` false.");
}

KernelFaultError stray_access(const Place& place, const Region* nearest, std::uintptr_t address, std::int64_t bytes) {
  if (nearest != nullptr) return out_of_bounds(place, *nearest, address - nearest->address, bytes);
  if (address < null_page_end) {
    return Report(place, FaultKind::null_pointer, "null pointer")
        .finish(verb(*place.site), " address ", hexadecimal(address), ". Set or test the pointer first.");
  }
  return Report(place, FaultKind::wild_pointer, "wild pointer")
      .finish(verb(*place.site), " address ", hexadecimal(address),
              ", which is in no buffer or array of this device. Check where the pointer comes from.");
}

KernelFaultError hazardous_access(const Place& place, const Region& region, std::int64_t offset, const Hazard& hazard) {
  const bool is_race = hazard.site != nullptr;
  Report report(place, is_race ? FaultKind::data_race : FaultKind::uninitialized_read,
                is_race ? "data race" : "uninitialised read");
  std::string element = report.element(region, offset);
  if (region.object != nullptr) element += cat(" (of ", report.length(), ')');
  if (!is_race) {
    return report.finish(verb(*place.site), ' ', element, ", which nothing has written. ",
                         region.is_shared() ? "Write it first, with a barrier between if another thread does."
                                            : "Write or fill the buffer first, or allocate it with zeros.");
  }
  const Dim3& size = place.grid->threads;
  const Dim3 block = place.grid->block_at(hazard.block);
  const Dim3 thread = {hazard.thread % size[0], hazard.thread / size[0] % size[1], hazard.thread / size[0] / size[1]};
  report.other(*hazard.site);
  return report.finish(verb(*place.site), ' ', element, ", which ", who(block, thread), ' ', verb(*hazard.site),
                       where(*hazard.site), ", and nothing orders the two. ",
                       block == place.block ? "Put a barrier between them, or use atomics."
                                            : "Use atomics, or split the kernel in two.");
}

KernelFaultError divergence(const Place& first, bool first_at_barrier, const Place& second, bool second_at_barrier) {
  Report report(first, FaultKind::barrier_divergence, "barrier divergence");
  report.other(*second.site);
  const auto operation = [](bool at_barrier) { return at_barrier ? "a barrier" : "a warp operation"; };
  const char* remedy = first_at_barrier && second_at_barrier
                           ? "All threads of a block that have not returned must reach the same barrier."
                           : "All lanes in a mask that have not returned must reach the operation with that mask.";
  if (first.site == second.site) return report.finish("waits for lanes that gave another mask. ", remedy);
  return report.finish("waits at ", operation(first_at_barrier), " while thread ", triple(second.thread), " waits at ",
                       operation(second_at_barrier), where(*second.site), ". ", remedy);
}

KernelFaultError timeout(const Place& place) {
  return Report(place, FaultKind::timeout, "timeout")
      .finish("is still running after ", place.grid->machine.time_limit.count(),
              " ms. Look for an endless loop or a wait for a later block, or raise the device's kernel time limit.");
}

KernelFaultError stream_race(const Allocation& allocation, const Touch& later, const Touch& earlier,
                             const GridRun* grid) {
  KernelFault fault = {.kind = FaultKind::stream_race,
                       .file = later.file,
                       .line = later.line,
                       .other_file = earlier.file,
                       .other_line = earlier.line};
  std::string bytes = cat("bytes ", earlier.start, " to ", earlier.end - 1, " of a buffer");
  for (std::size_t i = 0; grid != nullptr && i < grid->views.size() && fault.parameter.empty(); ++i) {
    const backend::View& view = grid->views[i];
    const std::int64_t offset = earlier.start - view.offset;
    if (Memory::allocation_of(view) != &allocation || offset < 0 || offset >= view.bytes) continue;
    const ObjectInfo& parameter = grid->kernel.module.info->objects[grid->kernel.info.first_parameter + i];
    fault.parameter = parameter.name;
    fault.index = offset / parameter.element_bytes;
    fault.length = view.bytes / parameter.element_bytes;
    bytes = cat(fault.parameter, '[', fault.index, "] (of ", fault.length, " elements)");
  }
  if (grid != nullptr) fault.kernel = grid->kernel.signature.name;
  return {cat("stream race: ", describe(later), ' ', verb(later.use), ' ', bytes, ", which ", describe(earlier), ' ',
              verb(earlier.use), ", with no event between them. Record an event after the earlier operation, and make ",
              "the other stream wait for it."),
          fault};
}

}  // namespace tercet::emulator
