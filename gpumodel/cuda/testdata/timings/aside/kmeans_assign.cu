// The assignment step of k-means: centres in global memory, in constant memory, and in shared memory with the
// point held in registers.
#include <cuda_runtime.h>
#include <stdlib.h>

const int POINTS = 131072;
const int DIMS = 16;
const int K = 24;

__constant__ float fixedCentres[K * DIMS];

__global__ void fromGlobal(const float *points, const float *centres, int *labels, int k, int dims) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float nearest = 1e30f;
    int label = 0;
    for (int c = 0; c < k; c++) {
        float distance = 0.0f;
        for (int d = 0; d < dims; d++) {
            float gap = points[i * dims + d] - centres[c * dims + d];
            distance += gap * gap;
        }
        if (distance < nearest) {
            nearest = distance;
            label = c;
        }
    }
    labels[i] = label;
}

__global__ void fromConstant(const float *points, int *labels, int k, int dims) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float nearest = 1e30f;
    int label = 0;
    for (int c = 0; c < k; c++) {
        float distance = 0.0f;
        for (int d = 0; d < dims; d++) {
            float gap = points[i * dims + d] - fixedCentres[c * dims + d];
            distance += gap * gap;
        }
        if (distance < nearest) {
            nearest = distance;
            label = c;
        }
    }
    labels[i] = label;
}

__global__ void fromShared(const float *points, const float *centres, int *labels) {
    __shared__ float copy[K * DIMS];
    for (int j = threadIdx.x; j < K * DIMS; j += blockDim.x) {
        copy[j] = centres[j];
    }
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float point[DIMS];
    for (int d = 0; d < DIMS; d++) {
        point[d] = points[i * DIMS + d];
    }
    float nearest = 1e30f;
    int label = 0;
    for (int c = 0; c < K; c++) {
        float distance = 0.0f;
        for (int d = 0; d < DIMS; d++) {
            float gap = point[d] - copy[c * DIMS + d];
            distance += gap * gap;
        }
        if (distance < nearest) {
            nearest = distance;
            label = c;
        }
    }
    labels[i] = label;
}

int main() {
    size_t pointBytes = POINTS * DIMS * sizeof(float);
    size_t centreBytes = K * DIMS * sizeof(float);
    float *host = (float *)malloc(pointBytes);
    unsigned seed = 1;
    for (int i = 0; i < POINTS * DIMS; i++) {
        seed = seed * 1664525u + 1013904223u;
        host[i] = (seed >> 8) / 16777216.0f;
    }
    float *points, *centres;
    int *labels;
    cudaMalloc(&points, pointBytes);
    cudaMalloc(&centres, centreBytes);
    cudaMalloc(&labels, POINTS * sizeof(int));
    cudaMemcpy(points, host, pointBytes, cudaMemcpyHostToDevice);
    // The first K points are the starting centres.
    cudaMemcpy(centres, host, centreBytes, cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(fixedCentres, host, centreBytes);
    free(host);

    fromGlobal<<<POINTS / 256, 256>>>(points, centres, labels, K, DIMS);
    fromConstant<<<POINTS / 256, 256>>>(points, labels, K, DIMS);
    fromShared<<<POINTS / 256, 256>>>(points, centres, labels);
    return cudaDeviceSynchronize();
}
