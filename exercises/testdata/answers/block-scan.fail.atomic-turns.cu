// Mistake: work-not-shared
__global__ void scanEachBlock(int *in, int *out, int n) {
    __shared__ int s;
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (t == 0) s = 0;
    int v = i < n ? in[i] : 0;
    for (int k = 0; k < blockDim.x; k++) {
        __syncthreads();
        if (t == k) v += atomicAdd(&s, v);
    }
    if (i < n) out[i] = v;
}
