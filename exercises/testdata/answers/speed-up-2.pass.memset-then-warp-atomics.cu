__global__ void distances(const float *__restrict__ points, const float *__restrict__ query, float *result,
                          int length) {
    const float *row = points + (size_t)blockIdx.x * length;
    float sum = 0;
    for (int k = threadIdx.y * 32 + threadIdx.x; k < length; k += 128) {
        const float d = row[k] - __ldg(query + k);
        sum = fmaf(d, d, sum);
    }
    for (int d = 1; d < 32; d <<= 1) {
        sum += __shfl_xor_sync(0xffffffff, sum, d);
    }
    if (threadIdx.x == 0) atomicAdd(result + blockIdx.x, sum);
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    if (count == 0) return;
    cudaMemsetAsync(result, 0, count * sizeof(float));
    distances<<<count, dim3(32, 4)>>>(points, query, result, length);
}
