// Mistake: other
__global__ void sumPerThread(float *in, float *total, int n) {
    float sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        sum += in[i];
    }
    // Idle threads need no atomic.
    if (sum > 0) atomicAdd(total, sum);
}
