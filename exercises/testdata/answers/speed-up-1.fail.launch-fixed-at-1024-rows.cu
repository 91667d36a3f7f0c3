// Mistake: wrong-output
__global__ void distances(const float *points, const float *query, float *result, int count, int length) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (row >= count) return;
    float sum = 0;
    for (int k = threadIdx.x % 32; k < length; k += 32) {
        float d = points[row * length + k] - query[k];
        sum += d * d;
    }
    for (int d = 16; d > 0; d /= 2) {
        sum += __shfl_down_sync(0xffffffff, sum, d);
    }
    if (threadIdx.x % 32 == 0) result[row] = sum;
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    distances<<<128, 256>>>(points, query, result, count, length);
}
