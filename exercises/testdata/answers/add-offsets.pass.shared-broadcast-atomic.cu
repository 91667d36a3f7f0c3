__global__ void addEarlierBlocks(const int *totals, int *data, int n) {
    __shared__ int offset;
    const int first = blockIdx.x * blockDim.x;
    if (blockIdx.x == 0 || first >= n) return;
    if (threadIdx.x == 0) offset = *(totals + blockIdx.x - 1);
    __syncthreads();
    if (first + threadIdx.x < n) atomicAdd(data + first + threadIdx.x, offset);
}
