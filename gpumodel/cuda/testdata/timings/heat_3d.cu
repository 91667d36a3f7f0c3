// One seven-point step of the heat equation in a cube: a thread a cell with lanes along z or along x,
// a shared tile with a halo, and threads that march along z with three values in registers.
#include <cuda_runtime.h>
#include <stdlib.h>

#define N 98
#define INNER (N - 2)
#define AT(x, y, z) (((z) * N + (y)) * N + (x))
#define IN_TILE 8
#define OUT_TILE (IN_TILE - 2)
#define CENTRE 0.4f
#define SIDE 0.1f

__device__ float updated(const float *u, int x, int y, int z) {
    float around = u[AT(x - 1, y, z)] + u[AT(x + 1, y, z)];
    around += u[AT(x, y - 1, z)] + u[AT(x, y + 1, z)];
    around += u[AT(x, y, z - 1)] + u[AT(x, y, z + 1)];
    return CENTRE * u[AT(x, y, z)] + SIDE * around;
}

__global__ void lanes_along_z(const float *u, float *next) {
    int z = blockIdx.x * blockDim.x + threadIdx.x + 1;
    int y = blockIdx.y * blockDim.y + threadIdx.y + 1;
    int x = blockIdx.z * blockDim.z + threadIdx.z + 1;
    next[AT(x, y, z)] = updated(u, x, y, z);
}

__global__ void lanes_along_x(const float *u, float *next) {
    int x = blockIdx.x * blockDim.x + threadIdx.x + 1;
    int y = blockIdx.y * blockDim.y + threadIdx.y + 1;
    int z = blockIdx.z * blockDim.z + threadIdx.z + 1;
    next[AT(x, y, z)] = updated(u, x, y, z);
}

__global__ void shared_tile(const float *u, float *next) {
    __shared__ float tile[IN_TILE][IN_TILE][IN_TILE];
    int i = threadIdx.x;
    int j = threadIdx.y;
    int k = threadIdx.z;
    int x = blockIdx.x * OUT_TILE + i;
    int y = blockIdx.y * OUT_TILE + j;
    int z = blockIdx.z * OUT_TILE + k;
    tile[k][j][i] = u[AT(x, y, z)];
    __syncthreads();
    if (i >= 1 && i <= OUT_TILE && j >= 1 && j <= OUT_TILE && k >= 1 && k <= OUT_TILE) {
        float around = tile[k][j][i - 1] + tile[k][j][i + 1];
        around += tile[k][j - 1][i] + tile[k][j + 1][i];
        around += tile[k - 1][j][i] + tile[k + 1][j][i];
        next[AT(x, y, z)] = CENTRE * tile[k][j][i] + SIDE * around;
    }
}

__global__ void march(const float *u, float *next, int planes) {
    int x = blockIdx.x * blockDim.x + threadIdx.x + 1;
    int y = blockIdx.y * blockDim.y + threadIdx.y + 1;
    int first = blockIdx.z * planes + 1;
    float below = u[AT(x, y, first - 1)];
    float here = u[AT(x, y, first)];
    for (int z = first; z < first + planes; z++) {
        float above = u[AT(x, y, z + 1)];
        float around = u[AT(x - 1, y, z)] + u[AT(x + 1, y, z)];
        around += u[AT(x, y - 1, z)] + u[AT(x, y + 1, z)];
        around += below + above;
        next[AT(x, y, z)] = CENTRE * here + SIDE * around;
        below = here;
        here = above;
    }
}

int main() {
    size_t bytes = sizeof(float) * N * N * N;
    float *h_u = (float *)malloc(bytes);
    for (int i = 0; i < N * N * N; i++) {
        h_u[i] = (float)(i % 173);
    }
    float *d_u, *d_next;
    cudaMalloc((void **)&d_u, bytes);
    cudaMalloc((void **)&d_next, bytes);
    cudaMemcpy(d_u, h_u, bytes, cudaMemcpyHostToDevice);
    free(h_u);

    dim3 block(32, 4, 2);
    dim3 grid(INNER / 32, INNER / 4, INNER / 2);
    int tiles = INNER / OUT_TILE;
    lanes_along_z<<<grid, block>>>(d_u, d_next);
    lanes_along_x<<<grid, block>>>(d_u, d_next);
    shared_tile<<<dim3(tiles, tiles, tiles), dim3(IN_TILE, IN_TILE, IN_TILE)>>>(d_u, d_next);
    march<<<dim3(INNER / 32, INNER / 8, 1), dim3(32, 8)>>>(d_u, d_next, INNER);
    march<<<dim3(INNER / 32, INNER / 8, INNER / 8), dim3(32, 8)>>>(d_u, d_next, 8);
    return cudaDeviceSynchronize();
}
