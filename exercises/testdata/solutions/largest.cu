__global__ void findLargest(int *in, int *best, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicMax(best, in[i]);
}
