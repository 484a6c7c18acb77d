#define __TERCET_VECTORS(name, T)                                                        \
  struct name##1 { T x; };                                                               \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; };                                   \
  struct name##3 { T x, y, z; };                                                         \
  struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };        \
  __host__ __TERCET_FUNCTION name##1 make_##name##1(T x) { return {x}; }                 \
  __host__ __TERCET_FUNCTION name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  __host__ __TERCET_FUNCTION name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  __host__ __TERCET_FUNCTION name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

__TERCET_VECTORS(char, signed char)
__TERCET_VECTORS(uchar, unsigned char)
__TERCET_VECTORS(short, short)
__TERCET_VECTORS(ushort, unsigned short)
__TERCET_VECTORS(int, int)
__TERCET_VECTORS(uint, unsigned)
__TERCET_VECTORS(long, long)
__TERCET_VECTORS(ulong, unsigned long)
__TERCET_VECTORS(longlong, long long)
__TERCET_VECTORS(ulonglong, unsigned long long)
__TERCET_VECTORS(float, float)
__TERCET_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};

struct cudaPitchedPtr {
  void* ptr;
  size_t pitch, xsize, ysize;
};
struct cudaExtent {
  size_t width, height, depth;
};
