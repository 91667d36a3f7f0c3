// A sparse matrix times a vector, with a thread or a warp for each row, and with even rows or a few very long ones.
#include <vector>
const int ROWS = 1 << 15;
const int ENTRIES = 48 * ROWS;

__global__ void byThreads(const int *starts, const int *columns, const float *values, const float *v, float *out) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = starts[row]; k < starts[row + 1]; k++) sum += values[k] * v[columns[k]];
    out[row] = sum;
}

__global__ void byWarps(const int *starts, const int *columns, const float *values, const float *v, float *out) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x % 32;
    float sum = 0;
    for (int k = starts[row] + lane; k < starts[row + 1]; k += 32) sum += values[k] * v[columns[k]];
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down_sync(0xffffffff, sum, gap);
    if (lane == 0) out[row] = sum;
}

template <class T> T *onDevice(const std::vector<T> &data) {
    T *copy;
    cudaMalloc(&copy, data.size() * sizeof(T));
    cudaMemcpy(copy, data.data(), data.size() * sizeof(T), cudaMemcpyHostToDevice);
    return copy;
}

int main() {
    std::vector<int> even(ROWS + 1), uneven(ROWS + 1), scattered(ENTRIES);
    for (int row = 0; row < ROWS; row++) {
        even[row + 1] = even[row] + 48;
        uneven[row + 1] = uneven[row] + (row % 1024 == 0 ? 8000 : 8);
    }
    for (int k = 0; k < ENTRIES; k++) scattered[k] = (k * 2654435761u >> 9) % ROWS;
    int *columns = onDevice(scattered);
    float *values = onDevice(std::vector<float>(ENTRIES, 1));
    float *v = onDevice(std::vector<float>(ROWS, 1));
    float *out = onDevice(std::vector<float>(ROWS));
    for (int *starts : {onDevice(even), onDevice(uneven)}) {
        byThreads<<<ROWS / 128, 128>>>(starts, columns, values, v, out);
        byWarps<<<ROWS * 32 / 128, 128>>>(starts, columns, values, v, out);
    }
    return cudaDeviceSynchronize();
}
