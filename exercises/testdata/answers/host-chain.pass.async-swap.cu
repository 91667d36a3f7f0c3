#include <utility>

__global__ void smooth(const int *in, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = (in[max(i - 1, 0)] + 2 * in[i] + in[min(i + 1, n - 1)]) / 4;
}

void smoothOften(int *values, int n, int steps) {
    size_t bytes = n * sizeof(int);
    int *p, *q;
    cudaStream_t s;
    cudaStreamCreate(&s);
    cudaMallocAsync(&p, bytes, s);
    cudaMallocAsync(&q, bytes, s);
    cudaMemcpyAsync(p, values, bytes, cudaMemcpyHostToDevice, s);
    for (int k = 0; k < steps; k++) {
        smooth<<<(n + 255) / 256, 256, 0, s>>>(p, q, n);
        std::swap(p, q);
    }
    cudaMemcpyAsync(values, p, bytes, cudaMemcpyDeviceToHost, s);
    cudaFreeAsync(p, s);
    cudaFreeAsync(q, s);
    cudaStreamSynchronize(s);
    cudaStreamDestroy(s);
}
