__device__ bool firstHalf() {
    return threadIdx.x < blockDim.x / 2;
}
