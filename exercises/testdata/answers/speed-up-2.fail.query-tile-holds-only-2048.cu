// Mistake: out-of-bounds
__global__ void distances(const float *points, const float *query, float *result, int count, int length) {
    __shared__ float q[2048];
    for (int k = threadIdx.x; k < length; k += blockDim.x) {
        q[k] = query[k];
    }
    __syncthreads();
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (row >= count) return;
    float sum = 0;
    for (int k = threadIdx.x % 32; k < length; k += 32) {
        float d = points[row * length + k] - q[k];
        sum += d * d;
    }
    for (int d = 16; d > 0; d /= 2) {
        sum += __shfl_down_sync(0xffffffff, sum, d);
    }
    if (threadIdx.x % 32 == 0) result[row] = sum;
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    distances<<<(count + 7) / 8, 256>>>(points, query, result, count, length);
}
