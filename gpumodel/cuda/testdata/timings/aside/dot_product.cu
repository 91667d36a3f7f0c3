// A dot product of two vectors, from one atomic add per element to float4 loads with warp shuffles.
#include <cuda_runtime.h>
#include <stdlib.h>

#define N (1 << 19)
#define THREADS 256

__global__ void dotAtomic(const float *a, const float *b, float *result) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < N) {
        atomicAdd(result, a[i] * b[i]);
    }
}

__global__ void dotShared(const float *a, const float *b, float *result) {
    __shared__ float cache[THREADS];
    int tid = threadIdx.x;
    float temp = 0.0f;
    for (int i = blockIdx.x * blockDim.x + tid; i < N; i += blockDim.x * gridDim.x) {
        temp += a[i] * b[i];
    }
    cache[tid] = temp;
    __syncthreads();
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        if (tid < half) {
            cache[tid] += cache[tid + half];
        }
        __syncthreads();
    }
    if (tid == 0) {
        atomicAdd(result, cache[0]);
    }
}

__global__ void dotVector(const float4 *a, const float4 *b, float *result) {
    float temp = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N / 4; i += blockDim.x * gridDim.x) {
        float4 x = a[i];
        float4 y = b[i];
        temp += x.x * y.x + x.y * y.y + x.z * y.z + x.w * y.w;
    }
    for (int offset = 16; offset > 0; offset /= 2) {
        temp += __shfl_down_sync(0xffffffff, temp, offset);
    }
    if (threadIdx.x % 32 == 0) {
        atomicAdd(result, temp);
    }
}

int main() {
    size_t bytes = N * sizeof(float);
    float *a = (float *)malloc(bytes);
    float *b = (float *)malloc(bytes);
    for (int i = 0; i < N; i++) {
        a[i] = (i % 17) * 0.125f;
        b[i] = (i % 5) - 1.5f;
    }

    float *dev_a, *dev_b, *dev_results;
    cudaMalloc((void **)&dev_a, bytes);
    cudaMalloc((void **)&dev_b, bytes);
    cudaMalloc((void **)&dev_results, 4 * sizeof(float));
    cudaMemcpy(dev_a, a, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(dev_b, b, bytes, cudaMemcpyHostToDevice);
    cudaMemset(dev_results, 0, 4 * sizeof(float));

    dotAtomic<<<N / THREADS, THREADS>>>(dev_a, dev_b, dev_results);
    dotShared<<<1, THREADS>>>(dev_a, dev_b, dev_results + 1);
    dotShared<<<32, THREADS>>>(dev_a, dev_b, dev_results + 2);
    dotVector<<<128, THREADS>>>((const float4 *)dev_a, (const float4 *)dev_b, dev_results + 3);

    free(a);
    free(b);
    return cudaDeviceSynchronize();
}
