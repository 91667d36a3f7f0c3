// Mistake: work-not-shared
#include <string.h>

__global__ void smooth(const int *in, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = (in[max(i - 1, 0)] + 2 * in[i] + in[min(i + 1, n - 1)]) / 4;
}

void smoothOften(int *values, int n, int steps) {
    size_t bytes = n * sizeof(int);
    int *d;
    cudaMallocHost(&d, 2 * bytes);
    for (int k = 0; k < steps; k++) {
        memcpy(d, values, bytes);
        smooth<<<(n + 255) / 256, 256>>>(d, d + n, n);
        cudaDeviceSynchronize();
        memcpy(values, d + n, bytes);
    }
    cudaFreeHost(d);
}
