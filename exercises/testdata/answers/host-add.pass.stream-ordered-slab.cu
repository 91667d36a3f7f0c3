#include <cstdio>

__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

void addOnGPU(const float *a, const float *b, float *c, int n) {
    const size_t bytes = n * sizeof(float);
    cudaDeviceProp card;
    cudaGetDeviceProperties(&card, 0);
    const int threads = card.maxThreadsPerBlock;
    fprintf(stderr, "adding %d on %s\n", n, card.name);
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    float *slab;
    cudaMallocAsync(&slab, 2 * bytes, stream);
    cudaMemcpyAsync(slab, a, bytes, cudaMemcpyHostToDevice, stream);
    cudaMemcpyAsync(slab + n, b, bytes, cudaMemcpyHostToDevice, stream);
    add<<<(n + threads - 1) / threads, threads, 0, stream>>>(slab, slab + n, slab, n);
    cudaMemcpyAsync(c, slab, bytes, cudaMemcpyDeviceToHost, stream);
    cudaFreeAsync(slab, stream);
    cudaStreamSynchronize(stream);
    cudaStreamDestroy(stream);
}
