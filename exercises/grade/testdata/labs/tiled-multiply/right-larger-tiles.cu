const int TILE = 32;

__global__ void multiplyTiles(const float *a, const float *b, float *c, int rows, int inner, int columns) {
    __shared__ float tileA[TILE][TILE];
    __shared__ float tileB[TILE][TILE];
    int x = threadIdx.x;
    int y = threadIdx.y;
    int row = blockIdx.y * TILE + y;
    int column = blockIdx.x * TILE + x;

    float sum = 0;
    for (int start = 0; start < inner; start += TILE) {
        tileA[y][x] = row < rows && start + x < inner ? a[row * inner + start + x] : 0;
        tileB[y][x] = start + y < inner && column < columns ? b[(start + y) * columns + column] : 0;
        __syncthreads();
        for (int k = 0; k < TILE; k++) {
            sum += tileA[y][k] * tileB[k][x];
        }
        __syncthreads();  // The tiles are about to be overwritten.
    }
    if (row < rows && column < columns) {
        c[row * columns + column] = sum;
    }
}

void multiply(const float *a, const float *b, float *c, int rows, int inner, int columns) {
    dim3 block(TILE, TILE);
    dim3 grid((columns + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
    multiplyTiles<<<grid, block>>>(a, b, c, rows, inner, columns);
}
