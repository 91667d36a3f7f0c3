__global__ void changes(const float *in, float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int warpStart = threadIdx.x & ~31;
    const int lanes = min(32, (int)blockDim.x - warpStart);
    const unsigned members = lanes == 32 ? 0xffffffffu : (1u << lanes) - 1;
    const float mine = i < n ? in[i] : 0.0f;
    float before = __shfl_up_sync(members, mine, 1);
    if (i >= n) return;
    if (threadIdx.x % warpSize == 0) before = i ? in[i - 1] : 0.0f;
    out[i] = mine - before;
}
