// One generation of Life on a board that wraps round: a thread to a cell in two block shapes, a shared tile,
// and a thread to a row.
#include <cuda_runtime.h>
#include <stdlib.h>

const int SIDE = 1024;
const int TILE = 16;

__device__ unsigned char nextState(const unsigned char *board, int x, int y, int side) {
    int neighbours = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            if (dx != 0 || dy != 0) {
                neighbours += board[(y + dy + side) % side * side + (x + dx + side) % side];
            }
        }
    }
    return neighbours == 3 || (neighbours == 2 && board[y * side + x]);
}

__global__ void threadPerCell(const unsigned char *board, unsigned char *next, int side) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    next[y * side + x] = nextState(board, x, y, side);
}

__global__ void tiled(const unsigned char *board, unsigned char *next, int side) {
    __shared__ unsigned char tile[TILE + 2][TILE + 2];
    int left = blockIdx.x * TILE;
    int top = blockIdx.y * TILE;
    for (int j = threadIdx.y * TILE + threadIdx.x; j < (TILE + 2) * (TILE + 2); j += TILE * TILE) {
        int row = j / (TILE + 2);
        int col = j % (TILE + 2);
        tile[row][col] = board[(top + row - 1 + side) % side * side + (left + col - 1 + side) % side];
    }
    __syncthreads();
    int x = threadIdx.x + 1;
    int y = threadIdx.y + 1;
    int neighbours = tile[y - 1][x - 1] + tile[y - 1][x] + tile[y - 1][x + 1];
    neighbours += tile[y][x - 1] + tile[y][x + 1];
    neighbours += tile[y + 1][x - 1] + tile[y + 1][x] + tile[y + 1][x + 1];
    next[(top + y - 1) * side + left + x - 1] = neighbours == 3 || (neighbours == 2 && tile[y][x]);
}

__global__ void threadPerRow(const unsigned char *board, unsigned char *next, int side) {
    int y = blockIdx.x * blockDim.x + threadIdx.x;
    for (int x = 0; x < side; x++) {
        next[y * side + x] = nextState(board, x, y, side);
    }
}

int main() {
    size_t bytes = SIDE * SIDE;
    unsigned char *host = (unsigned char *)malloc(bytes);
    unsigned seed = 7;
    for (int i = 0; i < SIDE * SIDE; i++) {
        seed = seed * 1664525u + 1013904223u;
        host[i] = (seed >> 24) < 90;
    }
    unsigned char *board, *next;
    cudaMalloc(&board, bytes);
    cudaMalloc(&next, bytes);
    cudaMemcpy(board, host, bytes, cudaMemcpyHostToDevice);
    free(host);

    threadPerCell<<<dim3(SIDE / 32, SIDE / 8), dim3(32, 8)>>>(board, next, SIDE);
    threadPerCell<<<dim3(SIDE / 4, SIDE / 4), dim3(4, 4)>>>(board, next, SIDE);
    tiled<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE)>>>(board, next, SIDE);
    threadPerRow<<<SIDE / 64, 64>>>(board, next, SIDE);
    return cudaDeviceSynchronize();
}
