// Mistake: other
__global__ void findLargest(int *in, int *best, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float value = in[i];
    atomicMax(best, (int)value);
}
