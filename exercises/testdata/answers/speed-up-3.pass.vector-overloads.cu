#include <stdint.h>

__device__ float gap(float a, float b) {
    return (a - b) * (a - b);
}

__device__ float gap(float4 a, float4 b) {
    return gap(a.x, b.x) + gap(a.y, b.y) + gap(a.z, b.z) + gap(a.w, b.w);
}

template <typename V>
__global__ void distance(const V *__restrict__ points, const V *__restrict__ query, float *out, int count, int items) {
    const int row = (blockIdx.x * blockDim.x + threadIdx.x) >> 5;
    const int lane = threadIdx.x & 31;
    if (row >= count) return;
    float sum = 0.0f;
    for (int k = lane; k < items; k += 32) {
        sum += gap(points[(size_t)row * items + k], query[k]);
    }
    for (int d = 16; d > 0; d >>= 1) {
        sum += __shfl_xor_sync(0xffffffff, sum, d);
    }
    if (lane == 0) out[row] = sum;
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    if (count == 0) return;
    const int blocks = (count + 3) / 4;
    const bool aligned = ((uintptr_t)points | (uintptr_t)query) % 16 == 0;
    if (aligned && length % 4 == 0) {
        distance<<<blocks, 128>>>((const float4 *)points, (const float4 *)query, result, count, length / 4);
    } else {
        distance<<<blocks, 128>>>(points, query, result, count, length);
    }
}
