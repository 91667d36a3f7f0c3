// Two sorted arrays merged by co-rank, with 1, 8 or 256 outputs to a thread, and then with each block's share
// staged in shared memory.
#include <cuda_runtime.h>
#include <vector>

#define THREADS 128
#define PER_THREAD 8
#define TILE (THREADS * PER_THREAD)

// How many of the first k outputs come from a.
__device__ int co_rank(int k, const int *a, int m, const int *b, int n) {
    int low = max(0, k - n);
    int high = min(k, m);
    while (low < high) {
        int i = (low + high) / 2;
        if (a[i] <= b[k - i - 1]) {
            low = i + 1;
        } else {
            high = i;
        }
    }
    return low;
}

__device__ void merge_part(const int *a, int m, const int *b, int n, int *c, int first, int count) {
    int i = co_rank(first, a, m, b, n);
    int j = first - i;
    for (int k = first; k < first + count; k++) {
        if (j >= n || (i < m && a[i] <= b[j])) {
            c[k] = a[i++];
        } else {
            c[k] = b[j++];
        }
    }
}

__global__ void merge_basic(const int *a, int m, const int *b, int n, int *c, int per_thread) {
    int first = (blockIdx.x * blockDim.x + threadIdx.x) * per_thread;
    if (first < m + n) {
        merge_part(a, m, b, n, c, first, min(per_thread, m + n - first));
    }
}

__global__ void merge_tiled(const int *a, int m, const int *b, int n, int *c) {
    __shared__ int inputs[TILE];
    __shared__ int merged[TILE];
    __shared__ int bounds[2];
    int first = blockIdx.x * TILE;
    if (threadIdx.x < 2) {
        bounds[threadIdx.x] = co_rank(first + threadIdx.x * TILE, a, m, b, n);
    }
    __syncthreads();
    int a_first = bounds[0];
    int a_count = bounds[1] - a_first;
    int b_first = first - a_first;
    for (int t = threadIdx.x; t < TILE; t += THREADS) {
        inputs[t] = t < a_count ? a[a_first + t] : b[b_first + t - a_count];
    }
    __syncthreads();
    merge_part(inputs, a_count, inputs + a_count, TILE - a_count, merged, threadIdx.x * PER_THREAD, PER_THREAD);
    __syncthreads();
    for (int t = threadIdx.x; t < TILE; t += THREADS) {
        c[first + t] = merged[t];
    }
}

static int *sorted_on_device(int count, unsigned seed) {
    std::vector<int> values(count);
    int value = 0;
    for (int i = 0; i < count; i++) {
        seed = seed * 1103515245u + 12345u;
        value += seed >> 28;
        values[i] = value;
    }
    int *device;
    cudaMalloc(&device, count * sizeof(int));
    cudaMemcpy(device, values.data(), count * sizeof(int), cudaMemcpyHostToDevice);
    return device;
}

int main() {
    const int m = 1 << 18;
    const int n = 1 << 18;
    int *a = sorted_on_device(m, 1);
    int *b = sorted_on_device(n, 2);
    int *c;
    cudaMalloc(&c, (m + n) * sizeof(int));

    merge_basic<<<(m + n) / THREADS, THREADS>>>(a, m, b, n, c, 1);
    merge_basic<<<(m + n) / (THREADS * 8), THREADS>>>(a, m, b, n, c, 8);
    merge_basic<<<(m + n) / (THREADS * 256), THREADS>>>(a, m, b, n, c, 256);
    merge_tiled<<<(m + n) / TILE, THREADS>>>(a, m, b, n, c);
    return cudaDeviceSynchronize();
}
