const int TILE = 16;

__global__ void multiplyTiles(const float *a, const float *b, float *c, int rows, int inner, int columns) {
    int row = blockIdx.y * TILE + threadIdx.y;
    int column = blockIdx.x * TILE + threadIdx.x;
    if (row >= rows || column >= columns) return;
    double sum = 0;
    for (int k = inner - 1; k >= 0; k--) sum += a[row * inner + k] * b[k * columns + column];
    c[row * columns + column] = sum;
}

void multiply(const float *a, const float *b, float *c, int rows, int inner, int columns) {
    dim3 block(TILE, TILE);
    dim3 grid((columns + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
    multiplyTiles<<<grid, block>>>(a, b, c, rows, inner, columns);
}
