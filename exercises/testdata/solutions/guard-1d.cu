__device__ bool inRange(int n) {
    return blockIdx.x * blockDim.x + threadIdx.x < n;
}
