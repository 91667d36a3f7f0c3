// One Floyd-Warshall step, from one distance matrix into another: blocks of one thread, a thread a row,
// a thread a cell with lanes down or across, and four cells to a thread with int4.
#include <cuda_runtime.h>
#include <vector>

const int NO_ROAD = 1000000;

__global__ void oneThreadBlocks(const int *dist, int *next, int n, int k) {
    int j = blockIdx.x;
    for (int i = blockIdx.y; i < n; i += gridDim.y) {
        next[i * n + j] = min(dist[i * n + j], dist[i * n + k] + dist[k * n + j]);
    }
}

__global__ void threadPerRow(const int *dist, int *next, int n, int k) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) {
        return;
    }
    int toPivot = dist[i * n + k];
    for (int j = 0; j < n; j++) {
        int through = toPivot + dist[k * n + j];
        int direct = dist[i * n + j];
        next[i * n + j] = through < direct ? through : direct;
    }
}

__global__ void threadPerCell(const int *dist, int *next, int n, int k, bool lanesDown) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int i = lanesDown ? x : y;
    int j = lanesDown ? y : x;
    if (i < n && j < n) {
        next[i * n + j] = min(dist[i * n + j], dist[i * n + k] + dist[k * n + j]);
    }
}

// One block does one row.
__global__ void fourCells(const int *__restrict__ dist, int *__restrict__ next, int n, int k) {
    __shared__ int toPivot;
    int i = blockIdx.x;
    if (threadIdx.x == 0) {
        toPivot = dist[i * n + k];
    }
    int4 cells = ((const int4 *)(dist + i * n))[threadIdx.x];
    int4 fromPivot = ((const int4 *)(dist + k * n))[threadIdx.x];
    __syncthreads();
    cells.x = min(cells.x, toPivot + fromPivot.x);
    cells.y = min(cells.y, toPivot + fromPivot.y);
    cells.z = min(cells.z, toPivot + fromPivot.z);
    cells.w = min(cells.w, toPivot + fromPivot.w);
    ((int4 *)(next + i * n))[threadIdx.x] = cells;
}

int main() {
    const int n = 1000;
    const int pivot = 417;
    std::vector<int> roads(n * n, NO_ROAD);
    for (int i = 0; i < n; i++) {
        for (int j = i % 7; j < n; j += 5 + i % 4) {
            roads[i * n + j] = 1 + (i * 31 + j * 17) % 100;
        }
        roads[i * n + i] = 0;
    }
    int *dist, *next;
    cudaMalloc(&dist, n * n * sizeof(int));
    cudaMalloc(&next, n * n * sizeof(int));
    cudaMemcpy(dist, roads.data(), n * n * sizeof(int), cudaMemcpyHostToDevice);

    dim3 block(32, 8);
    dim3 grid((n + 31) / 32, (n + 7) / 8);
    oneThreadBlocks<<<dim3(n, 16), 1>>>(dist, next, n, pivot);
    threadPerRow<<<(n + 63) / 64, 64>>>(dist, next, n, pivot);
    threadPerCell<<<grid, block>>>(dist, next, n, pivot, true);
    threadPerCell<<<grid, block>>>(dist, next, n, pivot, false);
    fourCells<<<n, n / 4>>>(dist, next, n, pivot);
    return cudaDeviceSynchronize();
}
