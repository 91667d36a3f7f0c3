#include <iostream>

template <class T> struct Buffer {
    T *p = nullptr;
    explicit Buffer(int n) {
        cudaMalloc(&p, n * sizeof(T));
    }
    ~Buffer() {
        cudaFree(p);
    }
    operator T *() const {
        return p;
    }
};

__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

void addOnGPU(const float *a, const float *b, float *c, int n) {
    Buffer<float> x(n), y(n), z(n);
    cudaMemcpy(x, a, n * 4, cudaMemcpyHostToDevice);
    cudaMemcpy(y, b, n * 4, cudaMemcpyHostToDevice);
    add<<<(n + 255) / 256, 256>>>(x, y, z, n);
    cudaMemcpy(c, z, n * 4, cudaMemcpyDeviceToHost);
    std::cout << "added " << n << std::endl;
}
