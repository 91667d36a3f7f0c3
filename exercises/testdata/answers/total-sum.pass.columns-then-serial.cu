__global__ void sumToTheEnd(float *in, float *total, int n) {
    __shared__ float s[1024];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int t = threadIdx.x;
    float v = 0;
    for (; i < n; i += gridDim.x * blockDim.x) v += in[i];
    s[t] = v;
    __syncthreads();
    for (int live = blockDim.x; live > 32; live = (live + 1) / 2) {
        int half = (live + 1) / 2;
        if (t + half < live) s[t] += s[t + half];
        __syncthreads();
        if (half <= 32 && t >= half && t < 32) s[t] = 0;
    }
    __syncthreads();
    if (t < 32) {
        v = s[t];
        for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);
        if (t == 0) atomicAdd(total, v);
    }
}
