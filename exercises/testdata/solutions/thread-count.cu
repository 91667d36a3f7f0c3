__device__ int threadCount() {
    return gridDim.x * blockDim.x;
}
