__global__ void scanEachBlock(int *in, int *out, int n) {
    __shared__ int s[256];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int size = blockDim.x;
    s[t] = i < n ? in[i] : 0;
    for (int d = 1; d < size; d *= 2) {
        __syncthreads();
        int k = (t + 1) * 2 * d - 1;
        if (k < size) s[k] += s[k - d];
    }
    for (int d = size / 4; d > 0; d /= 2) {
        __syncthreads();
        int k = (t + 1) * 2 * d - 1;
        if (k + d < size) s[k + d] += s[k];
    }
    __syncthreads();
    if (i < n) out[i] = s[t];
}
