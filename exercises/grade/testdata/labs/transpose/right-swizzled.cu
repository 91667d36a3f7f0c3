const int TILE = 32;
const int ROWS_AT_ONCE = 8;

__global__ void transposeTiles(const float *in, float *out, int rows, int columns) {
    __shared__ float tile[TILE][TILE];
    int left = blockIdx.x * TILE;
    int top = blockIdx.y * TILE;
    int x = threadIdx.x;
    for (int y = threadIdx.y; y < TILE; y += ROWS_AT_ONCE) {
        if (top + y < rows && left + x < columns) {
            tile[y][x ^ y] = in[(top + y) * columns + left + x];
        }
    }
    __syncthreads();
    for (int y = threadIdx.y; y < TILE; y += ROWS_AT_ONCE) {
        if (left + y < columns && top + x < rows) {
            out[(left + y) * rows + top + x] = tile[x][y ^ x];
        }
    }
}

void transpose(const float *in, float *out, int rows, int columns) {
    dim3 block(TILE, ROWS_AT_ONCE);
    dim3 grid((columns + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
    transposeTiles<<<grid, block>>>(in, out, rows, columns);
}
