__global__ void sumEachWarp(float *in, float *sums, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n ? in[i] : 0;
    for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(0xffffffff, sum, offset);
    if (i % 32 == 0) sums[i / 32] = sum;
}
