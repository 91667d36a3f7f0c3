template <int Threads>
__global__ void distances(const float *points, const float *query, float *result, int length) {
    __shared__ float partial[Threads];
    const float *row = points + (size_t)blockIdx.x * length;
    float sum = 0;
    for (int k = threadIdx.x; k < length; k += Threads) {
        const float d = row[k] - query[k];
        sum += d * d;
    }
    partial[threadIdx.x] = sum;
    for (int half = Threads / 2; half; half >>= 1) {
        __syncthreads();
        if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    if (threadIdx.x == 0) result[blockIdx.x] = partial[0];
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    if (count > 0) distances<128><<<count, 128>>>(points, query, result, length);
}
