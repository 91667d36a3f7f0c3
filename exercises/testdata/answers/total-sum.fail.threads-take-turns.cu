// Mistake: work-not-shared
__global__ void sumToTheEnd(float *in, float *total, int n) {
    __shared__ float s;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int t = threadIdx.x;
    float v = 0;
    for (; i < n; i += gridDim.x * blockDim.x) v += in[i];
    if (t == 0) s = 0;
    for (int k = 0; k < blockDim.x; k++) {
        __syncthreads();
        if (t == k) s += v;
    }
    __syncthreads();
    if (t == 0) atomicAdd(total, s);
}
