template <int Distance>
__device__ float butterfly(float v) {
    if constexpr (Distance == 0) {
        return v;
    } else {
        return butterfly<Distance / 2>(v + __shfl_xor_sync(~0u, v, Distance));
    }
}

__global__ void sumToTheEnd(const float *__restrict__ in, float *total, int n) {
    __shared__ float blockSum;
    if (threadIdx.x == 0) blockSum = 0.0f;
    __syncthreads();
    float mine = 0.0f;
    for (long long i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        mine += in[i];
    }
    mine = butterfly<16>(mine);
    if ((threadIdx.x & 31) == 0) atomicAdd(&blockSum, mine);
    __syncthreads();
    if (threadIdx.x == blockDim.x - 1) atomicAdd(total, blockSum);
}
