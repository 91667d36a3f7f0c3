__global__ void sharedStencil(const float *__restrict__ in, float *__restrict__ out, int n) {
    __shared__ float tile[256];
    const int t = threadIdx.x;
    const int i = blockIdx.x * blockDim.x + t;
    auto fetch = [=](int at) {
        return at >= 0 && at < n ? __ldg(in + at) : 0.0f;
    };
    const float mine = fetch(i);
    tile[t] = mine;
    __syncthreads();
    if (i >= n) return;
    const float left = t == 0 ? fetch(i - 1) : tile[t - 1];
    const float right = t + 1 == blockDim.x ? fetch(i + 1) : tile[t + 1];
    out[i] = left + mine + right;
}
