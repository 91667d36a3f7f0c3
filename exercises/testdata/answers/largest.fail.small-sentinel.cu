// Mistake: other
__global__ void findLargest(int *in, int *best, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicMax(best, i < n ? in[i] : -1000000);
}
