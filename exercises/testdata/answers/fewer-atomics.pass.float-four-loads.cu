__global__ void sumPerThread(float *in, float *total, int n) {
    const int me = blockIdx.x * blockDim.x + threadIdx.x;
    const int threads = gridDim.x * blockDim.x;
    const float4 *quads = reinterpret_cast<const float4 *>(in);
    float sum = 0.0f;
    for (int q = me; q < n / 4; q += threads) {
        const float4 v = quads[q];
        sum += (v.x + v.y) + (v.z + v.w);
    }
    for (int i = n / 4 * 4 + me; i < n; i += threads) {
        sum += in[i];
    }
    if (sum != 0.0f) atomicAdd(total, sum);
}
