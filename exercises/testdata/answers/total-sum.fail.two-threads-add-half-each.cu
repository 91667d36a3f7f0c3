// Mistake: work-not-shared
__global__ void sumToTheEnd(float *in, float *total, int n) {
    __shared__ float partial[1024];
    __shared__ float halves[2];
    int t = threadIdx.x;
    float sum = 0;
    for (int i = blockIdx.x * blockDim.x + t; i < n; i += gridDim.x * blockDim.x) {
        sum += in[i];
    }
    partial[t] = sum;
    __syncthreads();
    if (t < 2) {
        float half = 0;
        for (int k = t; k < blockDim.x; k += 2) {
            half += partial[k];
        }
        halves[t] = half;
    }
    __syncthreads();
    if (t == 0) atomicAdd(total, halves[0] + halves[1]);
}
