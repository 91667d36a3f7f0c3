__device__ int globalIndex() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}
