// Mistake: work-not-shared
#include <stdlib.h>

__global__ void subtract(const float *points, const float *query, float *diff, int count, int length) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count * length) diff[i] = points[i] - query[i % length];
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    size_t bytes = count * length * sizeof(float);
    float *diff;
    cudaMalloc(&diff, bytes);
    subtract<<<(count * length + 255) / 256, 256>>>(points, query, diff, count, length);
    float *host = (float *)malloc(bytes);
    float *sums = (float *)calloc(count, sizeof(float));
    cudaMemcpy(host, diff, bytes, cudaMemcpyDeviceToHost);
    for (int i = 0; i < count * length; i++) {
        sums[i / length] += host[i] * host[i];
    }
    cudaMemcpy(result, sums, count * sizeof(float), cudaMemcpyHostToDevice);
    free(host);
    free(sums);
    cudaFree(diff);
}
