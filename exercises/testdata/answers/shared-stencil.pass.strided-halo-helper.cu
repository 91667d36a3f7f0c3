__device__ __forceinline__ float loadOrZero(const float *p, int i, int n) {
    return (unsigned)i < (unsigned)n ? __ldg(p + i) : 0.0f;
}

__global__ void __launch_bounds__(256) sharedStencil(const float *__restrict__ in, float *__restrict__ out, int n) {
    __shared__ float tile[258];
    const int base = blockIdx.x * blockDim.x;
    for (int k = threadIdx.x; k < blockDim.x + 2; k += blockDim.x) {
        tile[k] = loadOrZero(in, base + k - 1, n);
    }
    __syncthreads();
    const float *centre = &tile[threadIdx.x + 1];
    if (base + threadIdx.x < n) {
        out[base + threadIdx.x] = centre[-1] + centre[0] + centre[1];
    }
}
