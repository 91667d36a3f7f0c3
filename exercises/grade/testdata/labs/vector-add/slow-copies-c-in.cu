#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        c[i] = a[i] + b[i];
    }
}

int main(int argc, char **argv) {
    int n = argc > 1 ? atoi(argv[1]) : 8;
    std::vector<float> a(n), b(n), c(n);
    for (int i = 0; i < n; i++) {
        a[i] = (rand() % 401 - 200) / 2.0f;
        b[i] = (rand() % 401 - 200) / 2.0f;
    }

    size_t bytes = n * sizeof(float);
    float *deviceA, *deviceB, *deviceC;
    cudaMalloc(&deviceA, bytes);
    cudaMalloc(&deviceB, bytes);
    cudaMalloc(&deviceC, bytes);
    cudaMemcpy(deviceA, a.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(deviceB, b.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(deviceC, c.data(), bytes, cudaMemcpyHostToDevice);

    const int block = 256;
    add<<<(n + block - 1) / block, block>>>(deviceA, deviceB, deviceC, n);

    cudaMemcpy(c.data(), deviceC, bytes, cudaMemcpyDeviceToHost);
    cudaFree(deviceA);
    cudaFree(deviceB);
    cudaFree(deviceC);

    // Leave the printing as it is: your program is judged by it.
    for (int i = 0; i < n && i < 8; i++) {
        printf("c[%d] = %g\n", i, c[i]);
    }
    long long checksum = 0;
    for (int i = 0; i < n; i++) {
        checksum += (long long)(c[i] * 2) * (i % 1009 + 1);
    }
    printf("checksum of %d sums: %lld\n", n, checksum);
}
