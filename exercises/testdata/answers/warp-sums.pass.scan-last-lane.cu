__global__ void sumEachWarp(float *in, float *sums, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = i & 31;
    float v = i < n ? in[i] : 0.0f;
#pragma unroll
    for (int d = 1; d < 32; d <<= 1) {
        float u = __shfl_up_sync(~0u, v, d);
        if (lane >= d) v += u;
    }
    if (lane == 31) sums[i >> 5] = v;
}
