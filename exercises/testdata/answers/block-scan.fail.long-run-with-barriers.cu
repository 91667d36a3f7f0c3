// Mistake: work-not-shared
__global__ void scanEachBlock(int *in, int *out, int n) {
    __shared__ int s[256];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    s[t] = i < n ? in[i] : 0;
    __syncthreads();
    int sum = 0;
    for (int k = 0; k < blockDim.x; k++) {
        if (k <= t) sum += s[k];
        __syncthreads();
    }
    if (i < n) out[i] = sum;
}
