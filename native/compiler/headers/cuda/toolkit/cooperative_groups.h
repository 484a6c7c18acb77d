#pragma once

namespace cooperative_groups {

/// A block, or some lanes of a warp.
class thread_group {
 public:
  __TERCET_METHOD explicit thread_group(unsigned lanes) : __lanes(lanes) {}

  __TERCET_METHOD unsigned long long num_threads() const {
    return __lanes == 0 ? blockDim.x * blockDim.y * blockDim.z : __popc(__lanes);
  }
  __TERCET_METHOD unsigned long long size() const { return num_threads(); }
  __TERCET_METHOD unsigned long long thread_rank() const {
    return __lanes == 0 ? __tercet_thread_rank() : __popc(__lanes & ((1U << __tercet_thread_rank() % 32) - 1));
  }
  __TERCET_METHOD void sync() const { __lanes == 0 ? __syncthreads() : __syncwarp(__lanes); }

  unsigned __lanes;  ///< 0 for a block.
};

class thread_block : public thread_group {
 public:
  __TERCET_METHOD thread_block() : thread_group(0) {}

  __TERCET_FUNCTION unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  __TERCET_FUNCTION unsigned size() { return num_threads(); }
  __TERCET_FUNCTION unsigned thread_rank() { return __tercet_thread_rank(); }
  __TERCET_FUNCTION void sync() { __syncthreads(); }
  __TERCET_FUNCTION dim3 group_index() { return blockIdx; }
  __TERCET_FUNCTION dim3 thread_index() { return threadIdx; }
  __TERCET_FUNCTION dim3 dim_threads() { return blockDim; }
  __TERCET_FUNCTION dim3 group_dim() { return blockDim; }
};

__device__ void __grid_sync() __TERCET_LINKED(grid_sync);

class grid_group {
 public:
  __TERCET_FUNCTION unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
  __TERCET_FUNCTION unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  __TERCET_FUNCTION unsigned long long num_threads() { return num_blocks() * thread_block::size(); }
  __TERCET_FUNCTION unsigned long long size() { return num_threads(); }
  __TERCET_FUNCTION unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  __TERCET_FUNCTION dim3 block_index() { return blockIdx; }
  __TERCET_FUNCTION dim3 dim_blocks() { return gridDim; }
  __TERCET_FUNCTION dim3 group_dim() { return gridDim; }
  __TERCET_FUNCTION bool is_valid() { return false; }
  __TERCET_FUNCTION void sync() { __grid_sync(); }
};

/// Lanes of one warp, which a tile has in a row and a coalesced group anywhere.
template <unsigned tile_size>
class __lane_group : public thread_group {
 public:
  __TERCET_METHOD __lane_group(unsigned lanes, unsigned index, unsigned count)
      : thread_group(lanes), index_(index), count_(count) {}

  __TERCET_METHOD unsigned num_threads() const { return tile_size != 0 ? tile_size : __popc(__lanes); }
  __TERCET_METHOD unsigned size() const { return num_threads(); }
  __TERCET_METHOD unsigned thread_rank() const {
    if constexpr (tile_size != 0) return __tercet_thread_rank() % tile_size;
    return thread_group::thread_rank();
  }
  __TERCET_METHOD unsigned meta_group_rank() const { return index_; }
  __TERCET_METHOD unsigned meta_group_size() const { return count_; }
  __TERCET_METHOD void sync() const { __syncwarp(__lanes); }

  template <class T>
  __TERCET_METHOD T shfl(T value, unsigned rank) const {
    rank %= size();
    const int lane = tile_size != 0 ? __builtin_ctz(__lanes) + rank : __fns(__lanes, 0, rank + 1);
    return __tercet_by_words(value, [&](int word) { return __shfl_sync(__lanes, word, lane); });
  }
  template <class T>
  __TERCET_METHOD T shfl_down(T value, unsigned distance) const {
    return shfl(value, thread_rank() + (thread_rank() + distance < size() ? distance : 0));
  }
  template <class T>
  __TERCET_METHOD T shfl_up(T value, unsigned distance) const {
    return shfl(value, thread_rank() - (thread_rank() >= distance ? distance : 0));
  }

  __TERCET_METHOD int any(int predicate) const { return __any_sync(__lanes, predicate); }
  __TERCET_METHOD int all(int predicate) const { return __all_sync(__lanes, predicate); }
  __TERCET_METHOD unsigned ballot(int predicate) const { return by_rank(__ballot_sync(__lanes, predicate)); }
  template <class T>
  __TERCET_METHOD unsigned match_any(T value) const {
    return by_rank(__match_any_sync(__lanes, value));
  }
  template <class T>
  __TERCET_METHOD unsigned match_all(T value, int& same) const {
    return by_rank(__match_all_sync(__lanes, value, &same));
  }

 private:
  __TERCET_METHOD unsigned by_rank(unsigned lanes) const {
    if constexpr (tile_size != 0) return (lanes & __lanes) >> __builtin_ctz(__lanes);
    unsigned ranks = 0;
    for (unsigned left = __lanes, rank = 0; left != 0; left &= left - 1)
      ranks |= ((lanes & left & -left) != 0U) << rank++;
    return ranks;
  }

  unsigned index_;
  unsigned count_;
};

class coalesced_group : public __lane_group<0> {
  using __lane_group::__lane_group;
};

/// The lanes of the calling thread's tile.
__TERCET_FUNCTION unsigned __tile_lanes(unsigned size) {
  return ~0U >> (32 - size) << (__tercet_thread_rank() % 32 & -size);
}

template <unsigned tile_size, class Parent = void>
class thread_block_tile : public thread_block_tile<tile_size> {
 public:
  using thread_block_tile<tile_size>::thread_block_tile;
};

template <unsigned tile_size>
class thread_block_tile<tile_size, void> : public __lane_group<tile_size> {
  static_assert(tile_size <= 32, "tiles of more than 32 threads are not supported on the emulator");
  static_assert(tile_size != 0 && (tile_size & (tile_size - 1)) == 0, "a tile's size must be a power of two");

 public:
  using __lane_group<tile_size>::__lane_group;

  static constexpr unsigned num_threads() { return tile_size; }
  static constexpr unsigned size() { return tile_size; }
  template <class T>
  __TERCET_METHOD T shfl_xor(T value, unsigned bits) const {
    return this->shfl(value, this->thread_rank() ^ bits);
  }
};

__TERCET_FUNCTION thread_block this_thread_block() { return {}; }
__TERCET_FUNCTION grid_group this_grid() { return {}; }
__TERCET_FUNCTION coalesced_group coalesced_threads() { return {__activemask(), 0, 1}; }
__TERCET_FUNCTION thread_block_tile<1> this_thread() { return {__tile_lanes(1), 0, 1}; }

template <unsigned size, class Parent>
__TERCET_FUNCTION thread_block_tile<size, Parent> tiled_partition(const Parent& parent) {
  return {__tile_lanes(size), unsigned(parent.thread_rank() / size), unsigned((parent.size() + size - 1) / size)};
}

__TERCET_FUNCTION coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
  const unsigned index = parent.thread_rank() / size;
  const unsigned count = (parent.size() + size - 1) / size;
  if (parent.__lanes == 0) return {__tile_lanes(size), index, count};
  unsigned lanes = 0;
  for (unsigned left = parent.__lanes, rank = 0; left != 0; left &= left - 1) {
    if (rank++ / size == index) lanes |= left & -left;
  }
  return {lanes, index, count};
}

template <unsigned size, class Label>
__TERCET_FUNCTION coalesced_group labeled_partition(const __lane_group<size>& parent, Label label) {
  const unsigned lanes = __match_any_sync(parent.__lanes, label);
  const unsigned leaders = __ballot_sync(parent.__lanes, __builtin_ctz(lanes) == __tercet_thread_rank() % 32);
  return {lanes, unsigned(__popc(leaders & ((lanes & -lanes) - 1))), unsigned(__popc(leaders))};
}

template <unsigned size>
__TERCET_FUNCTION coalesced_group binary_partition(const __lane_group<size>& parent, bool predicate) {
  return {__match_any_sync(parent.__lanes, int(predicate)), predicate, 2};
}

template <class Group>
__TERCET_FUNCTION void sync(const Group& group) {
  group.sync();
}
template <class Group>
__TERCET_FUNCTION auto thread_rank(const Group& group) {
  return group.thread_rank();
}
template <class Group>
__TERCET_FUNCTION auto group_size(const Group& group) {
  return group.size();
}

}  // namespace cooperative_groups
