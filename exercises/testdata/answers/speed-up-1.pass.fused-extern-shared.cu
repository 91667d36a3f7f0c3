template <int Threads>
__global__ void distance(const float *__restrict__ points, const float *__restrict__ query, float *out, int length) {
    extern __shared__ float partial[];
    const float *row = points + (size_t)blockIdx.x * length;
    float sum = 0.0f;
    for (int k = threadIdx.x; k < length; k += Threads) {
        const float d = row[k] - query[k];
        sum += d * d;
    }
    partial[threadIdx.x] = sum;
    for (int half = Threads / 2; half > 0; half >>= 1) {
        __syncthreads();
        if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    if (threadIdx.x == 0) out[blockIdx.x] = partial[0];
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    if (count > 0) distance<128><<<count, 128, 128 * sizeof(float)>>>(points, query, result, length);
}
