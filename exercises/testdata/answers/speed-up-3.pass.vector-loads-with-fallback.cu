__device__ float gap(float a, float b) {
    return (a - b) * (a - b);
}

__device__ float gap(float4 a, float4 b) {
    return gap(a.x, b.x) + gap(a.y, b.y) + gap(a.z, b.z) + gap(a.w, b.w);
}

template <typename T>
__global__ void distances(const T *points, const T *query, float *result, int count, int length) {
    const int row = blockIdx.x * blockDim.y + threadIdx.y;
    if (row >= count) return;
    float sum = 0;
    for (int k = threadIdx.x; k < length; k += 32) {
        sum += gap(points[(size_t)row * length + k], query[k]);
    }
    for (int d = 16; d; d >>= 1) {
        sum += __shfl_down_sync(0xffffffff, sum, d);
    }
    if (threadIdx.x == 0) result[row] = sum;
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    if (count == 0) return;
    const dim3 block(32, 4);
    const int blocks = (count + 3) / 4;
    if (length % 4 == 0 && ((size_t)points | (size_t)query) % 16 == 0) {
        distances<<<blocks, block>>>((const float4 *)points, (const float4 *)query, result, count, length / 4);
    } else {
        distances<<<blocks, block>>>(points, query, result, count, length);
    }
}
