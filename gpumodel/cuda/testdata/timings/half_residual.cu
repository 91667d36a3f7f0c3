// A scaled residual sum with ReLU, max(scale * x + y, 0), on four million values: in floats, in single halves,
// in pairs of halves, and in eight halves to a thread.
#include <cuda_fp16.h>
#include <cuda_runtime.h>

struct __align__(16) EightHalves {
    __half2 pairs[4];
};

__global__ void inFloats(int n, float scale, const float *x, const float *y, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        out[i] = fmaxf(scale * x[i] + y[i], 0.0f);
    }
}

__global__ void inHalves(int n, float scale, const __half *x, const __half *y, __half *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float sum = scale * __half2float(x[i]) + __half2float(y[i]);
        out[i] = __float2half(fmaxf(sum, 0.0f));
    }
}

__global__ void inPairs(int pairs, float scale, const __half2 *x, const __half2 *y, __half2 *out) {
    __half2 factor = __float2half2_rn(scale);
    __half2 zero = __float2half2_rn(0.0f);
    int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < pairs; i += stride) {
        out[i] = __hmax2(__hfma2(factor, x[i], y[i]), zero);
    }
}

__global__ void inEights(float scale, const EightHalves *x, const EightHalves *y, EightHalves *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    __half2 factor = __float2half2_rn(scale);
    __half2 zero = __float2half2_rn(0.0f);
    EightHalves a = x[i];
    EightHalves b = y[i];
#pragma unroll
    for (int k = 0; k < 4; k++) {
        a.pairs[k] = __hmax2(__hfma2(factor, a.pairs[k], b.pairs[k]), zero);
    }
    out[i] = a;
}

// Device memory with the same byte throughout.
template <typename T>
T *filled(int n, int byte) {
    T *values;
    cudaMalloc(&values, n * sizeof(T));
    cudaMemset(values, byte, n * sizeof(T));
    return values;
}

int main() {
    const int n = 1 << 22;
    float *x = filled<float>(n, 0x3f);
    float *y = filled<float>(n, 0x3e);
    float *out = filled<float>(n, 0);
    __half *halfX = filled<__half>(n, 0x3a);
    __half *halfY = filled<__half>(n, 0x32);
    __half *halfOut = filled<__half>(n, 0);

    inFloats<<<n / 256, 256>>>(n, 0.5f, x, y, out);
    inHalves<<<n / 256, 256>>>(n, 0.5f, halfX, halfY, halfOut);
    inPairs<<<1056, 256>>>(n / 2, 0.5f, (__half2 *)halfX, (__half2 *)halfY, (__half2 *)halfOut);
    inEights<<<n / 8 / 256, 256>>>(0.5f, (EightHalves *)halfX, (EightHalves *)halfY, (EightHalves *)halfOut);
    return cudaDeviceSynchronize();
}
