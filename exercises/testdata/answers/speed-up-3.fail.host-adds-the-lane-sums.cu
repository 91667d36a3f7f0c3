// Mistake: work-not-shared
#include <stdlib.h>

__global__ void laneSums(const float *points, const float *query, float *partial, int count, int length) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int row = i / 32;
    if (row >= count) return;
    float sum = 0;
    for (int k = i % 32; k < length; k += 32) {
        float d = points[row * length + k] - query[k];
        sum += d * d;
    }
    partial[i] = sum;
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    size_t bytes = count * 32 * sizeof(float);
    float *partial;
    cudaMalloc(&partial, bytes);
    laneSums<<<(count + 3) / 4, 128>>>(points, query, partial, count, length);
    float *host = (float *)malloc(bytes);
    cudaMemcpy(host, partial, bytes, cudaMemcpyDeviceToHost);
    for (int row = 0; row < count; row++) {
        float sum = 0;
        for (int lane = 0; lane < 32; lane++) {
            sum += host[row * 32 + lane];
        }
        host[row] = sum;
    }
    cudaMemcpy(result, host, count * sizeof(float), cudaMemcpyHostToDevice);
    free(host);
    cudaFree(partial);
}
