#include <stdio.h>

template <class T>
class Buffer {
public:
    explicit Buffer(size_t count) : data(nullptr) {
        cudaMalloc((void **)&data, count * sizeof(T));
    }
    ~Buffer() {
        cudaFree(data);
    }
    T *get() const {
        return data;
    }

private:
    T *data;
};

__global__ void addOne(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] += 1;
}

void addOneToAll(int *numbers, int n) {
    Buffer<int> device(n);
    cudaMemcpy(device.get(), numbers, n * sizeof(int), cudaMemcpyDefault);
    addOne<<<(n + 127) / 128, 128>>>(device.get(), n);
    cudaMemcpy(numbers, device.get(), n * sizeof(int), cudaMemcpyDefault);
}

int main() {
    int numbers[3] = {10, 20, 30};
    addOneToAll(numbers, 3);
    printf("%d %d %d\n", numbers[0], numbers[1], numbers[2]);
}
