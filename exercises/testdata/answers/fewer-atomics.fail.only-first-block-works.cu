// Mistake: work-not-shared
__global__ void sumPerThread(float *in, float *total, int n) {
    if (blockIdx.x != 0) return;
    float sum = 0;
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        sum += in[i];
    }
    atomicAdd(total, sum);
}
