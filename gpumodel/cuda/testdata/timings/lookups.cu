// Reads and writes at random places in tables of three sizes, and chains in which each read gives the next address.
#include <initializer_list>
const int N = 1 << 20;
const int LARGEST = 1 << 23;

__device__ unsigned scramble(unsigned x) {
    x *= 2654435761u;
    x ^= x >> 15;
    return x * 2246822519u >> 8;
}

__global__ void gather(const int *table, int *out, int mask) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int sum = 0;
    for (int k = 0; k < 8; k++) sum += table[scramble(8 * i + k) & mask];
    out[i] = sum;
}

__global__ void scatter(int *table, int mask) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    table[i * 2654435761u & mask] = 0;
}

__global__ void chase(const int *table, int *out, int mask) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int at = 0;
    for (int k = 0; k < 256; k++) at = table[scramble(256 * i + k + at) & mask];
    out[i] = at;
}

int main() {
    int *table, *out;
    cudaMalloc(&table, LARGEST * sizeof(int));
    cudaMalloc(&out, N * sizeof(int));
    cudaMemset(table, 0, LARGEST * sizeof(int));
    for (int size : {1 << 10, 1 << 18, LARGEST}) gather<<<N / 4 / 256, 256>>>(table, out, size - 1);
    for (int size : {N, LARGEST}) scatter<<<N / 256, 256>>>(table, size - 1);
    for (int size : {1 << 10, 1 << 18, LARGEST}) chase<<<64, 32>>>(table, out, size - 1);
    return cudaDeviceSynchronize();
}
