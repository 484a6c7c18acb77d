#pragma once

#include <array>
#include <cstdint>

// What the code that tercetc generates and the emulator that runs it agree on.
//
// A kernel becomes a *sweep*: a function that takes each ready group of a block's threads to its next suspension or to
// its end. A group is one thread or, in a vectorised kernel, a run of threads along x. Between sweeps the emulator
// completes barriers and warp operations.

namespace tercet::emulator {

constexpr std::int64_t warp_size = 32;
constexpr std::int64_t max_threads = 1024;
constexpr std::int64_t max_shared_bytes = 48 << 10;
/// Of one thread's arrays, as on a GPU, and also of its nested calls.
constexpr std::int64_t max_private_bytes = 512 << 10;
/// Of the arguments, shared memory, private memory and frames.
constexpr std::int64_t area_alignment = 256;
/// Roughly in instructions.
constexpr std::int64_t work_per_poll = 1 << 18;

/// What a suspended group waits for.
enum class Wait : std::uint8_t {
  nothing,
  finished,
  barrier,
  barrier_count,
  barrier_all,
  barrier_any,
  // The rest are warp operations.
  active_mask,
  warp_barrier,
  shuffle,
  shuffle_up,
  shuffle_down,
  shuffle_xor,
  vote_all,
  vote_any,
  vote_same,
  ballot,
  match_any,
};

struct Group {
  std::uint32_t resume = 0;  ///< Where it goes on; 0 is the start.
  Wait wait = Wait::nothing;
  std::uint32_t site = 0;
  std::uint32_t lanes = 1;  ///< One bit for each of its threads.
  std::array<std::uint32_t, 3> thread = {};
  std::uint32_t index = 0;  ///< Of its first thread, counted through the block.

  // The operands of a counting barrier or a warp operation, as PTX has them. `value` also takes the result.
  std::uint64_t value = 0;
  std::uint32_t members = 0;
  std::uint32_t source = 0;
  std::uint32_t clamp = 0;
};

struct Context {
  const void* arguments = nullptr;
  void* shared = nullptr;
  void* dynamic_shared = nullptr;
  std::int64_t dynamic_shared_bytes = 0;
  void* frames = nullptr;    ///< For each group, the values that outlive a suspension.
  void* privates = nullptr;  ///< For each thread, its arrays. A kernel that never suspends reuses the first group's.
  std::array<std::int64_t, 3> items = {};
  std::array<std::uint32_t, 3> block = {};
  std::array<std::uint32_t, 3> threads = {};
  std::array<std::uint32_t, 3> blocks = {};

  void* races = nullptr;  ///< For `entry::access`.
  Group* current = nullptr;
  std::int64_t work_left = work_per_poll;  ///< Until the next poll.

  // For recursive functions. Their arrays have a stack of their own, out of reach of return addresses.
  std::uintptr_t array_stack = 0;
  std::uintptr_t array_stack_end = 0;
  std::uintptr_t call_stack_end = 0;
  std::int64_t recursive_work_left = work_per_poll;
};

using Sweep = void(Context* context, Group* first, Group* end);

/// A pointer parameter in `Context::arguments`. A `local` one holds an offset into dynamic shared memory.
struct PointerArgument {
  std::uintptr_t address = 0;
  std::int64_t bytes = 0;
};

// The tables that describe a module. Every field has 64 bits.

enum class SiteKind : std::int64_t {  // NOLINT(performance-enum-size): a field of a table
  read,
  write,
  atomic_read,   ///< Also a volatile read.
  atomic_write,  ///< An exchange or a volatile write.
  atomic_update,
  alignment,
  division,
  recursion,
  private_size,
  indirect_call,
  assertion,  ///< Its offset is the address of the condition's text.
  trap,
  unreachable,
  other,
};

constexpr bool is_atomic(SiteKind kind) { return kind >= SiteKind::atomic_read && kind <= SiteKind::atomic_update; }
constexpr bool writes(SiteKind kind) { return kind != SiteKind::read && kind != SiteKind::atomic_read; }

/// The thread that makes an access, its site, and the kind of that site, in one word.
struct AccessTag {
  static constexpr std::uint32_t writing = 1U << 10U;
  static constexpr std::uint32_t atomic = 1U << 11U;
  static constexpr std::uint32_t site_shift = 12;
  static constexpr std::uint32_t max_sites = 1U << (32 - site_shift);

  /// The bits for thread 0.
  static constexpr std::uint32_t of(std::uint32_t site, SiteKind kind) {
    return site << site_shift | (writes(kind) ? writing : 0) | (is_atomic(kind) ? atomic : 0);
  }

  std::uint32_t thread() const { return bits % max_threads; }
  std::uint32_t use() const { return bits & (writing | atomic); }
  std::uint32_t site() const { return bits >> site_shift; }

  std::uint32_t bits;
};

/// An operation in the source.
struct Site {
  SiteKind kind;
  const char* file;
  std::int64_t line;
  std::int64_t alignment;
};

enum class Space : std::int64_t {  // NOLINT(performance-enum-size): a field of a table
  parameter,
  variable,
  private_array,
  // The rest are in shared memory.
  local_parameter,
  shared,
  dynamic_shared,
};

/// Something that a pointer may point into.
struct ObjectInfo {
  Space space;
  const char* name;
  const char* symbol;
  std::int64_t bytes;  ///< Unless the launch decides it.
  std::int64_t element_bytes;
  std::uintptr_t place;  ///< A variable's address, or the offset in the arguments or in shared memory.
};

template <class T>
struct Table {
  const T* entries;
  std::int64_t size;

  const T* begin() const { return entries; }
  const T* end() const { return entries + size; }
  const T& operator[](std::int64_t index) const { return entries[index]; }
};

struct KernelInfo {
  const char* symbol;
  Sweep* sweep;
  std::int64_t lanes;
  std::int64_t suspends;
  std::int64_t recurses;
  std::int64_t frame_bytes;
  std::int64_t private_bytes;
  std::int64_t argument_bytes;
  std::int64_t first_parameter;  ///< An object.
};

struct ModuleInfo {
  Table<KernelInfo> kernels;
  Table<ObjectInfo> objects;
  Table<Site> sites;
  std::int64_t shared_bytes;  ///< Each shared variable of the module has a place of its own.
};

constexpr const char* module_symbol = "tercet.module";
constexpr std::int32_t unknown_object = -1;

/// The emulator's functions that generated code calls. `lane` is the thread's place in the current group.
namespace entry {
constexpr const char* context = "tercet.context";  ///< () -> Context*
constexpr const char* fault = "tercet.fault";      ///< (lane, site, object, offset, bytes), never returns
constexpr const char* locate = "tercet.locate";    ///< (lane, site, address, bytes): checks a pointer of unknown origin
constexpr const char* access = "tercet.access";    ///< (races, tag, object, address, bytes, changes_nothing)
constexpr const char* fence = "tercet.fence";      ///< ()
constexpr const char* poll = "tercet.poll";        ///< (lane, site): may end the kernel
constexpr const char* print = "tercet.print";      ///< (lane, site, format, arguments) -> count
}  // namespace entry

}  // namespace tercet::emulator
