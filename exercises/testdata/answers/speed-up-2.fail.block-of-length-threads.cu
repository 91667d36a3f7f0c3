// Mistake: launch
__global__ void distances(const float *points, const float *query, float *result, int count, int length) {
    float d = points[blockIdx.x * length + threadIdx.x] - query[threadIdx.x];
    __shared__ float s[1024];
    int t = threadIdx.x;
    s[t] = d * d;
    for (int h = 512; h; h /= 2) {
        __syncthreads();
        if (t < h && t + h < length) s[t] += s[t + h];
    }
    if (t == 0) result[blockIdx.x] = s[0];
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    distances<<<count, length>>>(points, query, result, count, length);
}
