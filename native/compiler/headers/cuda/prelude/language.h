extern "C" {
__device__ int printf(const char* format, ...);
__device__ void* malloc(size_t bytes);
__device__ void free(void* memory);
__device__ void __assertfail(const char* condition, const char* file, unsigned line, const char* function, size_t);
__device__ __attribute__((weak)) void __cxa_pure_virtual() { __builtin_trap(); }
}

#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assertfail(#__VA_ARGS__, __FILE__, __LINE__, __func__, 1))
#endif

__TERCET_FUNCTION void* memcpy(void* to, const void* from, size_t bytes) { return __builtin_memcpy(to, from, bytes); }
__TERCET_FUNCTION void* memset(void* to, int value, size_t bytes) { return __builtin_memset(to, value, bytes); }
__TERCET_FUNCTION void __trap() { __builtin_trap(); }
__TERCET_FUNCTION void __brkpt() { __builtin_trap(); }

__device__ void* operator new(size_t bytes);
__device__ void* operator new[](size_t bytes);
// A virtual destructor refers to these, though nothing can have come from the heap.
__TERCET_METHOD void operator delete(void*) noexcept {}
__TERCET_METHOD void operator delete(void*, size_t) noexcept {}
__TERCET_METHOD void operator delete[](void*) noexcept {}
__TERCET_METHOD void* operator new(size_t, void* place) noexcept { return place; }
__TERCET_METHOD void* operator new[](size_t, void* place) noexcept { return place; }

namespace std {

template <class T>
class initializer_list {
 public:
  typedef T value_type;
  constexpr initializer_list() : first_(nullptr), size_(0) {}
  constexpr size_t size() const { return size_; }
  constexpr const T* begin() const { return first_; }
  constexpr const T* end() const { return first_ + size_; }

 private:
  const T* first_;
  size_t size_;
};

template <class T>
constexpr __remove_reference_t(T)&& move(T&& value) noexcept {
  return static_cast<__remove_reference_t(T)&&>(value);
}
template <class T>
constexpr T&& forward(__remove_reference_t(T)& value) noexcept {
  return static_cast<T&&>(value);
}
template <class T>
constexpr T&& forward(__remove_reference_t(T)&& value) noexcept {
  return static_cast<T&&>(value);
}

}  // namespace std
