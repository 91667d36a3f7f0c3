// The column sums of a tall matrix of doubles: a thread a column that adds into memory or into a register,
// a block a column, bands of rows joined by atomics, and an atomic for every element.
#include <cuda_runtime.h>
#include <stdlib.h>

__global__ void add_in_memory(double *matrix, double *sums, int rows, int cols) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (col >= cols) {
        return;
    }
    sums[col] = 0.0;
    for (int row = 0; row < rows; row++) {
        sums[col] += matrix[row * cols + col];
    }
}

__global__ void add_in_register(double *matrix, double *sums, int rows, int cols) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (col >= cols) {
        return;
    }
    double sum = 0.0;
    for (int row = 0; row < rows; row++) {
        sum += matrix[row * cols + col];
    }
    sums[col] = sum;
}

__global__ void block_per_column(double *matrix, double *sums, int rows, int cols) {
    __shared__ double partial[128];
    int tid = threadIdx.x;
    double sum = 0.0;
    for (int row = tid; row < rows; row += 128) {
        sum += matrix[row * cols + blockIdx.x];
    }
    partial[tid] = sum;
    __syncthreads();
    int active = 64;
    while (active > 0) {
        if (tid < active) {
            partial[tid] += partial[tid + active];
        }
        __syncthreads();
        active /= 2;
    }
    if (tid == 0) {
        sums[blockIdx.x] = partial[0];
    }
}

__global__ void bands(double *matrix, double *sums, int band, int cols) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (col >= cols) {
        return;
    }
    int first = blockIdx.y * band;
    double sum = 0.0;
    for (int row = first; row < first + band; row++) {
        sum += matrix[row * cols + col];
    }
    atomicAdd(&sums[col], sum);
}

__global__ void atomic_per_element(double *matrix, double *sums, int rows, int cols) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < rows * cols) {
        atomicAdd(&sums[i % cols], matrix[i]);
    }
}

int main() {
    int rows = 2000;
    int cols = 750;
    size_t bytes = (size_t)rows * cols * sizeof(double);
    double *host = (double *)malloc(bytes);
    for (int i = 0; i < rows * cols; i++) {
        host[i] = (i % 101) * 0.25;
    }
    double *matrix, *sums;
    cudaMalloc((void **)&matrix, bytes);
    cudaMalloc((void **)&sums, cols * sizeof(double));
    cudaMemcpy(matrix, host, bytes, cudaMemcpyHostToDevice);
    free(host);

    int across = (cols + 127) / 128;
    add_in_memory<<<across, 128>>>(matrix, sums, rows, cols);
    add_in_register<<<across, 128>>>(matrix, sums, rows, cols);
    block_per_column<<<cols, 128>>>(matrix, sums, rows, cols);
    cudaMemset(sums, 0, cols * sizeof(double));
    bands<<<dim3(across, rows / 20), 128>>>(matrix, sums, 20, cols);
    cudaMemset(sums, 0, cols * sizeof(double));
    atomic_per_element<<<(rows * cols + 255) / 256, 256>>>(matrix, sums, rows, cols);
    return cudaDeviceSynchronize();
}
