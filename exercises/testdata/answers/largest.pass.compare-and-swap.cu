__global__ void findLargest(int *in, int *best, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int v = in[i];
    int seen = atomicAdd(best, 0);
    while (seen < v) {
        int old = atomicCAS(best, seen, v);
        if (old == seen) break;
        seen = old;
    }
}
