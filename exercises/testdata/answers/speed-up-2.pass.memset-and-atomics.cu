__global__ void distances(const float *points, const float *query, float *result, int count, int length) {
    float v = 0;
    for (int k = threadIdx.x; k < length; k += blockDim.x) {
        float d = points[blockIdx.x * length + k] - query[k];
        v += d * d;
    }
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);
    if (threadIdx.x % 32 == 0) atomicAdd(result + blockIdx.x, v);
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    cudaMemsetAsync(result, 0, count * sizeof(float));
    distances<<<count, 128>>>(points, query, result, count, length);
}
