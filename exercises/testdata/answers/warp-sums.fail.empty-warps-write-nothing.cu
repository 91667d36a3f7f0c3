// Mistake: left-unset
__global__ void sumEachWarp(float *in, float *sums, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = i < n ? in[i] : 0;
    for (int d = 16; d > 0; d /= 2) {
        v += __shfl_down_sync(0xffffffff, v, d);
    }
    if (i % 32 == 0 && i < n) sums[i / 32] = v;
}
