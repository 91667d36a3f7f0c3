// Mistake: other
// Says: should be -1999999949
__global__ void findLargest(int *in, int *best, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float v = in[i];
        atomicMax(best, (int)v);
    }
}
