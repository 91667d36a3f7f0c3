__global__ void addEarlierBlocks(const int *totals, int *data, int n) {
    __shared__ int offset;
    if (!blockIdx.x) return;
    if (threadIdx.x == blockDim.x - 1) offset = totals[blockIdx.x - 1];
    __syncthreads();
    int *place = data + blockIdx.x * blockDim.x;
    if (data + n - place > (int)threadIdx.x) atomicAdd(place + threadIdx.x, offset);
}
