// Mistake: work-not-shared
__global__ void scanEachBlock(int *in, int *out, int n) {
    __shared__ int s[256];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    s[t] = i < n ? in[i] : 0;
    for (int k = 1; k < blockDim.x; k++) {
        __syncthreads();
        if (t == k) s[t] += s[t - 1];
    }
    if (i < n) out[i] = s[t];
}
