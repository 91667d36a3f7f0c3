// Softmax over each row of a matrix, with a thread, a warp or a block to a row.
#include <cuda_runtime.h>
#include <math.h>
#include <stdlib.h>

const int ROWS = 1024;
const int COLS = 1024;
const int THREADS = 256;

__global__ void threadPerRow(const float *in, float *out) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float top = in[row * COLS];
    for (int c = 1; c < COLS; c++) {
        top = fmaxf(top, in[row * COLS + c]);
    }
    float sum = 0.0f;
    for (int c = 0; c < COLS; c++) {
        sum += expf(in[row * COLS + c] - top);
    }
    for (int c = 0; c < COLS; c++) {
        out[row * COLS + c] = expf(in[row * COLS + c] - top) / sum;
    }
}

__global__ void warpPerRow(const float *in, float *out) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x % 32;
    float top = in[row * COLS];
    for (int c = lane; c < COLS; c += 32) {
        top = fmaxf(top, in[row * COLS + c]);
    }
    for (int offset = 16; offset > 0; offset /= 2) {
        top = fmaxf(top, __shfl_xor_sync(0xffffffff, top, offset));
    }
    float sum = 0.0f;
    for (int c = lane; c < COLS; c += 32) {
        sum += expf(in[row * COLS + c] - top);
    }
    for (int offset = 16; offset > 0; offset /= 2) {
        sum += __shfl_xor_sync(0xffffffff, sum, offset);
    }
    for (int c = lane; c < COLS; c += 32) {
        out[row * COLS + c] = expf(in[row * COLS + c] - top) / sum;
    }
}

__global__ void blockPerRow(const float *in, float *out) {
    __shared__ float partial[THREADS];
    int row = blockIdx.x;
    int t = threadIdx.x;
    float top = in[row * COLS];
    for (int c = t; c < COLS; c += THREADS) {
        top = fmaxf(top, in[row * COLS + c]);
    }
    partial[t] = top;
    __syncthreads();
    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (t < half) {
            partial[t] = fmaxf(partial[t], partial[t + half]);
        }
        __syncthreads();
    }
    top = partial[0];
    __syncthreads();
    float sum = 0.0f;
    for (int c = t; c < COLS; c += THREADS) {
        sum += expf(in[row * COLS + c] - top);
    }
    partial[t] = sum;
    __syncthreads();
    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (t < half) {
            partial[t] += partial[t + half];
        }
        __syncthreads();
    }
    sum = partial[0];
    for (int c = t; c < COLS; c += THREADS) {
        out[row * COLS + c] = expf(in[row * COLS + c] - top) / sum;
    }
}

int main() {
    size_t bytes = ROWS * COLS * sizeof(float);
    float *host = (float *)malloc(bytes);
    for (int i = 0; i < ROWS * COLS; i++) {
        host[i] = (i % 97) * 0.1f - 4.0f;
    }
    float *in, *out;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemcpy(in, host, bytes, cudaMemcpyHostToDevice);
    free(host);

    threadPerRow<<<ROWS / 32, 32>>>(in, out);
    warpPerRow<<<ROWS / 4, 128>>>(in, out);
    blockPerRow<<<ROWS, THREADS>>>(in, out);
    return cudaDeviceSynchronize();
}
