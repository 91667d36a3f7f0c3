// CUDA's short vectors, such as float4 with its make_float4, and dim3. They need no built-in.

// This declares the vectors of one to four elements of type T. Their alignment matters to the counts: a vector of
// two or four is loaded in one wide access, and a vector of three an element at a time.
#define __VECTORS(name, T)                                                      \
  struct name##1 { T x; };                                                      \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                            \
  struct name##3 { T x, y, z; };                                                \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }; \
  name##1 make_##name##1(T x) { return {x}; }                                   \
  name##2 make_##name##2(T x, T y) { return {x, y}; }                           \
  name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                   \
  name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

__VECTORS(char, signed char)
__VECTORS(uchar, unsigned char)
__VECTORS(short, short)
__VECTORS(ushort, unsigned short)
__VECTORS(int, int)
__VECTORS(uint, unsigned)
__VECTORS(long, long)
__VECTORS(ulong, unsigned long)
__VECTORS(longlong, long long)
__VECTORS(ulonglong, unsigned long long)
__VECTORS(float, float)
__VECTORS(double, double)

// The size of a grid or a block. Go code reads it as three 32-bit words.
struct dim3 {
  unsigned x, y, z;

  dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) : x(width), y(height), z(depth) {}
  dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  operator uint3() const { return {x, y, z}; }
};
