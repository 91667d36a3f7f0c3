__global__ void distances(const float *points, const float *query, float *result, int count, int length) {
    extern __shared__ float s[];
    int t = threadIdx.x;
    float v = 0;
    for (int k = t; k < length; k += blockDim.x) {
        float d = points[blockIdx.x * length + k] - query[k];
        v += d * d;
    }
    s[t] = v;
    for (int h = blockDim.x / 2; h; h /= 2) {
        __syncthreads();
        if (t < h) s[t] += s[t + h];
    }
    if (t == 0) result[blockIdx.x] = s[0];
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    distances<<<count, 128, 128 * sizeof(float)>>>(points, query, result, count, length);
}
