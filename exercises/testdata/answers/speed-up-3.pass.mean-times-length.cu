__global__ void distances(const float *points, const float *query, float *result, int count, int length) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int r = i / 32;
    if (r >= count) return;
    float v = 0;
    for (int k = i % 32; k < length; k += 32) {
        float d = points[r * length + k] - query[k];
        v += d * d / length;
    }
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);
    if (i % 32 == 0) result[r] = v * length;
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    distances<<<(count + 7) / 8, 256>>>(points, query, result, count, length);
}
