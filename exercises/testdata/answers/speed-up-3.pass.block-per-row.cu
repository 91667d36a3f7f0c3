__global__ void distances(const float *points, const float *query, float *result, int count, int length) {
    __shared__ float s[4];
    int t = threadIdx.x;
    float v = 0;
    for (int k = t; k < length; k += 128) {
        float d = __ldg(points + blockIdx.x * length + k) - __ldg(query + k);
        v += d * d;
    }
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);
    if (t % 32 == 0) s[t / 32] = v;
    __syncthreads();
    if (t == 0) result[blockIdx.x] = s[0] + s[1] + s[2] + s[3];
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    distances<<<count, 128>>>(points, query, result, count, length);
    cudaDeviceSynchronize();
}
