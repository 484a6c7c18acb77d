#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>

namespace tercet::detail {

/// A vector whose first `N` elements need no allocation, for the launch path.
template <class T, std::size_t N>
class SmallVector {
 public:
  SmallVector() {}  // NOLINT(modernize-use-equals-default): that would let callers zero the storage
  explicit SmallVector(std::size_t size) : SmallVector() {
    if (size > N) move_to_heap(size);
    std::uninitialized_default_construct_n(data_, size);
    size_ = size;
  }
  ~SmallVector() { release(); }
  SmallVector(const SmallVector&) = delete;
  SmallVector& operator=(const SmallVector&) = delete;

  void push_back(T value) {
    if (size_ == capacity_) move_to_heap(2 * size_);
    std::construct_at(data_ + size_++, std::move(value));
  }

  std::size_t size() const { return size_; }
  T* data() const { return data_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](std::size_t index) const { return data_[index]; }

 private:
  [[gnu::cold]] void move_to_heap(std::size_t capacity) {
    T* larger = std::allocator<T>().allocate(capacity);
    std::uninitialized_move_n(data_, size_, larger);
    release();
    data_ = larger;
    capacity_ = capacity;
  }

  void release() {
    std::destroy_n(data_, size_);
    if (capacity_ > N) std::allocator<T>().deallocate(data_, capacity_);
  }

  alignas(T) std::array<std::byte, N * sizeof(T)> storage_;  // NOLINT(bugprone-sizeof-expression): T may be a pointer
  T* data_ = reinterpret_cast<T*>(storage_.data());
  std::size_t size_ = 0;
  std::size_t capacity_ = N;
};

}  // namespace tercet::detail
