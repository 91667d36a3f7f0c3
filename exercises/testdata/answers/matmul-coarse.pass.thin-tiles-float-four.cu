__global__ void coarseProduct(const float *__restrict__ a, const float *__restrict__ b, float *c, int n) {
    __shared__ float as[32][8];
    __shared__ __align__(16) float bs[8][32];
    const int t = threadIdx.y * 16 + threadIdx.x;
    const int row = blockIdx.y * 32 + t / 8;
    const int left = blockIdx.x * 32;
    float4 sum = make_float4(0, 0, 0, 0);
    for (int base = 0; base < n; base += 8) {
        as[t / 8][t % 8] = row < n && base + t % 8 < n ? a[row * n + base + t % 8] : 0.f;
        bs[t / 32][t % 32] = base + t / 32 < n && left + t % 32 < n ? b[(base + t / 32) * n + left + t % 32] : 0.f;
        __syncthreads();
        for (int k = 0; k < 8; k++) {
            const float s = as[t / 8][k];
            const float4 v = reinterpret_cast<const float4 *>(bs[k])[t % 8];
            sum.x += s * v.x;
            sum.y += s * v.y;
            sum.z += s * v.z;
            sum.w += s * v.w;
        }
        __syncthreads();
    }
    const float results[] = {sum.x, sum.y, sum.z, sum.w};
    int col = left + t % 8 * 4;
    for (float value : results) {
        if (row < n && col < n) c[row * n + col] = value;
        col++;
    }
}
