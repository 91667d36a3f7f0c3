__global__ void coarseProduct(const float *__restrict__ a, const float *__restrict__ b, float *c, int n) {
    __shared__ float slabA[32][8];
    __shared__ __align__(16) float slabB[8][32];
    const int t = threadIdx.y * 16 + threadIdx.x;
    const int row = blockIdx.y * 32 + t / 8;
    const int left = blockIdx.x * 32;
    float4 sum = make_float4(0.f, 0.f, 0.f, 0.f);
    for (int start = 0; start < n; start += 8) {
        slabA[t / 8][t % 8] = row < n && start + t % 8 < n ? a[row * n + start + t % 8] : 0.f;
        const int r = start + t / 32;
        slabB[t / 32][t % 32] = r < n && left + t % 32 < n ? b[r * n + left + t % 32] : 0.f;
        __syncthreads();
        for (int k = 0; k < 8; ++k) {
            const float s = slabA[t / 8][k];
            const float4 v = *reinterpret_cast<const float4 *>(&slabB[k][t % 8 * 4]);
            sum.x += s * v.x;
            sum.y += s * v.y;
            sum.z += s * v.z;
            sum.w += s * v.w;
        }
        __syncthreads();
    }
    const float results[] = {sum.x, sum.y, sum.z, sum.w};
    for (int k = 0; k < 4; ++k) {
        const int col = left + t % 8 * 4 + k;
        if (row < n && col < n) c[row * n + col] = results[k];
    }
}
