// Atomics of integers and of floats, on one address and on more and more, in global and in shared memory.
#include <initializer_list>
const int N = 1 << 19;

__device__ unsigned scramble(unsigned x) {
    x *= 2654435761u;
    x ^= x >> 15;
    return x * 2246822519u >> 8;
}

__global__ void count(int *total) { atomicAdd(total, 1); }

__global__ void append(int *length, int *list) { list[atomicAdd(length, 1)] = threadIdx.x; }

__global__ void largest(unsigned *most) { atomicMax(most, scramble(blockIdx.x * blockDim.x + threadIdx.x)); }

__global__ void oneLane(float *total) {
    if (threadIdx.x % 32 == 0) atomicAdd(total, 1.0f);
}

template <class T> __global__ void spread(T *bins, int mask) {
    atomicAdd(&bins[scramble(blockIdx.x * blockDim.x + threadIdx.x) & mask], (T)1);
}

template <class T> __global__ void inOrder(T *bins, int mask) {
    atomicAdd(&bins[(blockIdx.x * blockDim.x + threadIdx.x) & mask], (T)1);
}

template <class T> __global__ void inShared(T *out, int mask) {
    __shared__ T bins[256];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    bins[threadIdx.x] = 0;
    __syncthreads();
    for (int k = 0; k < 4; k++) atomicAdd(&bins[scramble(4 * i + k) & mask], (T)(i + k));
    __syncthreads();
    out[i] = bins[threadIdx.x];
}

int main() {
    int *ints, *list;
    float *floats;
    cudaMalloc(&ints, N * sizeof(int));
    cudaMalloc(&list, N * sizeof(int));
    cudaMalloc(&floats, N * sizeof(float));
    cudaMemset(ints, 0, N * sizeof(int));
    cudaMemset(floats, 0, N * sizeof(float));
    dim3 grid(N / 256);
    append<<<grid, 256>>>(ints, list);
    count<<<grid, 256>>>(ints);
    largest<<<grid, 256>>>((unsigned *)ints);
    oneLane<<<grid, 256>>>(floats);
    for (int bins : {1, 8, 32, 256, 4096, N}) spread<<<grid, 256>>>(ints, bins - 1);
    for (int bins : {1, 32, 256, N}) spread<<<grid, 256>>>(floats, bins - 1);
    for (int bins : {32, 256, N}) inOrder<<<grid, 256>>>(ints, bins - 1);
    for (int bins : {1, 256}) inShared<<<grid, 256>>>(ints, bins - 1);
    for (int bins : {1, 256}) inShared<<<grid, 256>>>(floats, bins - 1);
    return cudaDeviceSynchronize();
}
