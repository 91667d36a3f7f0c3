// Multiplies thousands of pairs of 8 x 8 matrices: a thread per pair, the same on an interleaved layout, a thread
// per output element, and a block per pair with shared memory.
#include <cuda_runtime.h>
#include <stdlib.h>

constexpr int kDim = 8;
constexpr int kSize = kDim * kDim;
constexpr int kBatch = 16000;

__global__ void ThreadPerPair(const float* a, const float* b, float* c) {
    const int m = blockIdx.x * blockDim.x + threadIdx.x;
    const float* left = a + m * kSize;
    const float* right = b + m * kSize;
    for (int row = 0; row < kDim; ++row) {
        for (int col = 0; col < kDim; ++col) {
            float sum = 0.0f;
            for (int k = 0; k < kDim; ++k) {
                sum += left[row * kDim + k] * right[k * kDim + col];
            }
            c[m * kSize + row * kDim + col] = sum;
        }
    }
}

// Element e of matrix m is at e * kBatch + m.
__global__ void ThreadPerPairInterleaved(const float* a, const float* b, float* c) {
    const int m = blockIdx.x * blockDim.x + threadIdx.x;
    for (int row = 0; row < kDim; ++row) {
        for (int col = 0; col < kDim; ++col) {
            float sum = 0.0f;
            for (int k = 0; k < kDim; ++k) {
                sum += a[(row * kDim + k) * kBatch + m] * b[(k * kDim + col) * kBatch + m];
            }
            c[(row * kDim + col) * kBatch + m] = sum;
        }
    }
}

__global__ void ThreadPerElement(const float* a, const float* b, float* c) {
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    const int base = index / kSize * kSize;
    const int row = index % kSize / kDim;
    const int col = index % kDim;
    float sum = 0.0f;
    for (int k = 0; k < kDim; ++k) {
        sum += a[base + row * kDim + k] * b[base + k * kDim + col];
    }
    c[index] = sum;
}

__global__ void BlockPerPair(const float* a, const float* b, float* c) {
    __shared__ float left[kDim][kDim];
    __shared__ float right[kDim][kDim];
    const int row = threadIdx.y;
    const int col = threadIdx.x;
    const int index = blockIdx.x * kSize + row * kDim + col;
    left[row][col] = a[index];
    right[row][col] = b[index];
    __syncthreads();
    float sum = 0.0f;
#pragma unroll
    for (int k = 0; k < kDim; ++k) {
        sum += left[row][k] * right[k][col];
    }
    c[index] = sum;
}

int main() {
    const int count = kBatch * kSize;
    const size_t bytes = count * sizeof(float);
    float* host = (float*)malloc(2 * bytes);
    for (int i = 0; i < 2 * count; ++i) {
        host[i] = (i % 23) * 0.1f - 1.0f;
    }

    float *a, *b, *c;
    cudaMalloc(&a, bytes);
    cudaMalloc(&b, bytes);
    cudaMalloc(&c, bytes);
    cudaMemcpy(a, host, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(b, host + count, bytes, cudaMemcpyHostToDevice);

    ThreadPerPair<<<kBatch / 128, 128>>>(a, b, c);
    ThreadPerPairInterleaved<<<kBatch / 128, 128>>>(a, b, c);
    ThreadPerElement<<<count / 256, 256>>>(a, b, c);
    BlockPerPair<<<kBatch, dim3(kDim, kDim)>>>(a, b, c);

    free(host);
    return cudaDeviceSynchronize();
}
