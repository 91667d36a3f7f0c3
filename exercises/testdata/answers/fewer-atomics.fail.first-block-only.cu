// Mistake: work-not-shared
__global__ void sumPerThread(float *in, float *total, int n) {
    if (blockIdx.x) return;
    float v = 0;
    for (int i = threadIdx.x; i < n; i += blockDim.x) v += in[i];
    atomicAdd(total, v);
}
