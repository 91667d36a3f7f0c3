// The distance between every pair of points with 32 coordinates: a thread a point, a thread a pair with the
// points stored in rows or in columns, and a thread a pair through shared tiles without and with padding.
#include <cuda_runtime.h>
#include <math.h>

static const int POINTS = 640;
static const int DIMS = 32;

__device__ float distanceBetween(const float *p, const float *q, int dims) {
    float sum = 0;
    for (int d = 0; d < dims; d++) {
        float gap = p[d] - q[d];
        sum += gap * gap;
    }
    return sqrtf(sum);
}

__global__ void threadPerPoint(const float *points, float *distances, int n) {
    int j = blockIdx.x * blockDim.x + threadIdx.x;
    float mine[DIMS];
    for (int d = 0; d < DIMS; d++) {
        mine[d] = points[j * DIMS + d];
    }
    for (int i = 0; i < n; i++) {
        distances[i * n + j] = distanceBetween(&points[i * DIMS], mine, DIMS);
    }
}

__global__ void pairsFromRows(const float *points, float *distances, int n, int dims) {
    int j = blockIdx.x * blockDim.x + threadIdx.x;
    int i = blockIdx.y * blockDim.y + threadIdx.y;
    distances[i * n + j] = distanceBetween(&points[i * dims], &points[j * dims], dims);
}

__global__ void pairsFromColumns(const float *columns, float *distances, int n, int dims) {
    int j = blockIdx.x * blockDim.x + threadIdx.x;
    int i = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int d = 0; d < dims; d++) {
        float gap = columns[d * n + i] - columns[d * n + j];
        sum += gap * gap;
    }
    distances[i * n + j] = sqrtf(sum);
}

template <int PAD>
__global__ void pairsFromTiles(const float *points, float *distances, int n) {
    __shared__ float down[32][DIMS + PAD];
    __shared__ float across[32][DIMS + PAD];
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    down[ty][tx] = points[(blockIdx.y * 32 + ty) * DIMS + tx];
    across[ty][tx] = points[(blockIdx.x * 32 + ty) * DIMS + tx];
    __syncthreads();
    distances[(blockIdx.y * 32 + ty) * n + blockIdx.x * 32 + tx] = distanceBetween(down[ty], across[tx], DIMS);
}

static float hostRows[POINTS][DIMS];
static float hostColumns[DIMS][POINTS];

int main() {
    for (int p = 0; p < POINTS; p++) {
        for (int d = 0; d < DIMS; d++) {
            hostRows[p][d] = ((p * 131 + d * 17 + p * d) % 997) / 997.0f;
            hostColumns[d][p] = hostRows[p][d];
        }
    }
    float *rows, *columns, *distances;
    cudaMalloc(&rows, sizeof(hostRows));
    cudaMalloc(&columns, sizeof(hostColumns));
    cudaMalloc(&distances, POINTS * POINTS * sizeof(float));
    cudaMemcpy(rows, hostRows, sizeof(hostRows), cudaMemcpyHostToDevice);
    cudaMemcpy(columns, hostColumns, sizeof(hostColumns), cudaMemcpyHostToDevice);

    dim3 smallBlocks(POINTS / 16, POINTS / 16);
    dim3 tiles(POINTS / 32, POINTS / 32);
    threadPerPoint<<<POINTS / 64, 64>>>(rows, distances, POINTS);
    pairsFromRows<<<smallBlocks, dim3(16, 16)>>>(rows, distances, POINTS, DIMS);
    pairsFromColumns<<<smallBlocks, dim3(16, 16)>>>(columns, distances, POINTS, DIMS);
    pairsFromTiles<0><<<tiles, dim3(32, 32)>>>(rows, distances, POINTS);
    pairsFromTiles<1><<<tiles, dim3(32, 32)>>>(rows, distances, POINTS);
    return cudaDeviceSynchronize();
}
