#include <cstdio>

__global__ void addOne(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] += 1;
}

template <typename T>
class DeviceArray {
public:
    explicit DeviceArray(size_t count) : bytes(count * sizeof(T)) {
        cudaMalloc(&data, bytes);
    }
    ~DeviceArray() {
        cudaFree(data);
    }
    T *data = nullptr;
    size_t bytes;
};

void addOneToAll(int *numbers, int n) {
    DeviceArray<int> device(n);
    cudaMemcpy(device.data, numbers, device.bytes, cudaMemcpyDefault);
    addOne<<<(n + 127) / 128, 128>>>(device.data, n);
    cudaMemcpy(numbers, device.data, device.bytes, cudaMemcpyDefault);
}
