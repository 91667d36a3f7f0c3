// One loop around different arithmetic: multiply-adds, divisions, roots, and the library's functions, slow and fast.
#include <math.h>
const int THREADS = 132 * 1024;

#define KERNEL(name, T, next)                             \
    __global__ void name(T *out, T start, int turns) {    \
        int i = blockIdx.x * blockDim.x + threadIdx.x;    \
        T x = start + i % 7;                              \
        for (int k = 0; k < turns; k++) x = next;         \
        out[i] = x;                                       \
    }

KERNEL(floats, float, x * 0.5f + start)
KERNEL(doubles, double, x * 0.5 + start)
KERNEL(mixed, float, x * 0.3 + start)
KERNEL(division, float, start / x + 1)
KERNEL(doubleDivision, double, start / x + 1)
KERNEL(root, float, sqrtf(x) + start)
KERNEL(doubleRoot, double, sqrt(x) + start)
KERNEL(sine, float, sinf(x) + start)
KERNEL(fastSine, float, __sinf(x) + start)
KERNEL(doubleSine, double, sin(x) + start)
KERNEL(exponential, float, expf(-x) + start)
KERNEL(logarithm, float, logf(x) + start)
KERNEL(power, float, powf(x, 0.3f) + start)
KERNEL(modulo, int, (x * 31 + k) % start)
KERNEL(constantModulo, int, (x * 31 + k) % 1009)
KERNEL(wideModulo, long long, (x * 6364136223LL + k) % start)
KERNEL(bits, unsigned, (x ^ x >> 7) + (x << 3))

int main() {
    const int turns = 48;
    void *out;
    cudaMalloc(&out, THREADS * 8);
    dim3 grid(THREADS / 256);
    floats<<<grid, 256>>>((float *)out, 2, turns);
    doubles<<<grid, 256>>>((double *)out, 2, turns);
    mixed<<<grid, 256>>>((float *)out, 2, turns);
    division<<<grid, 256>>>((float *)out, 2, turns);
    doubleDivision<<<grid, 256>>>((double *)out, 2, turns);
    root<<<grid, 256>>>((float *)out, 2, turns);
    doubleRoot<<<grid, 256>>>((double *)out, 2, turns);
    sine<<<grid, 256>>>((float *)out, 2, turns);
    fastSine<<<grid, 256>>>((float *)out, 2, turns);
    doubleSine<<<grid, 256>>>((double *)out, 2, turns);
    exponential<<<grid, 256>>>((float *)out, 2, turns);
    logarithm<<<grid, 256>>>((float *)out, 2, turns);
    power<<<grid, 256>>>((float *)out, 2, turns);
    modulo<<<grid, 256>>>((int *)out, 1009, turns);
    constantModulo<<<grid, 256>>>((int *)out, 1009, turns);
    wideModulo<<<grid, 256>>>((long long *)out, 1000003, turns);
    bits<<<grid, 256>>>((unsigned *)out, 2, turns);
    return cudaDeviceSynchronize();
}
