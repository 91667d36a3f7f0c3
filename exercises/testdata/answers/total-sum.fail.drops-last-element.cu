// Mistake: other
__global__ void sumToTheEnd(float *in, float *total, int n) {
    __shared__ float s[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int t = threadIdx.x;
    float v = 0;
    for (; i < n - (n > 100); i += gridDim.x * blockDim.x) v += in[i];
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);
    if (t % 32 == 0) s[t / 32] = v;
    __syncthreads();
    if (t == 0) {
        for (int k = 1; k < blockDim.x / 32; k++) v += s[k];
        atomicAdd(total, v);
    }
}
