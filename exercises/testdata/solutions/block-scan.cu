__global__ void scanEachBlock(int *in, int *out, int n) {
    __shared__ int s[256];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    s[t] = i < n ? in[i] : 0;
    for (int distance = 1; distance < blockDim.x; distance *= 2) {
        __syncthreads();
        int earlier = t >= distance ? s[t - distance] : 0;
        __syncthreads();
        s[t] += earlier;
    }
    if (i < n) out[i] = s[t];
}
