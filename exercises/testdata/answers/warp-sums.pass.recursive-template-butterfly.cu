template <int Distance>
__device__ __forceinline__ float fold(float v) {
    if constexpr (Distance == 0) {
        return v;
    } else {
        return fold<Distance / 2>(v + __shfl_xor_sync(~0u, v, Distance));
    }
}

__global__ void sumEachWarp(const float *in, float *sums, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const float sum = fold<16>(i < n ? in[i] : 0.0f);
    if ((i & 31) == 31) sums[i >> 5] = sum;
}
