__global__ void changes(const float *in, float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int lane = threadIdx.x % warpSize;
    const int lanes = min(32, (int)(blockDim.x - (threadIdx.x - lane)));
    const unsigned members = lanes == 32 ? 0xffffffffu : (1u << lanes) - 1u;
    const float mine = i < n ? in[i] : 0.0f;
    float before = __shfl_up_sync(members, mine, 1);
    if (i >= n) return;
    if (lane == 0) before = i ? in[i - 1] : 0.0f;
    out[i] = mine - before;
}
