const int RADIUS = 2;
const int TILE = 16;
const int PADDED = TILE + 2 * RADIUS;

__constant__ float mask[2 * RADIUS + 1][2 * RADIUS + 1];

__global__ void convolve(const unsigned char *image, float *out, int width, int height, float gain) {
    __shared__ float tile[PADDED][PADDED];
    int left = blockIdx.x * TILE - RADIUS;
    int top = blockIdx.y * TILE - RADIUS;
    for (int r = threadIdx.y; r < PADDED; r += TILE) {
        for (int c = threadIdx.x; c < PADDED; c += TILE) {
            bool isInside = (unsigned)(left + c) < width && (unsigned)(top + r) < height;
            tile[r][c] = isInside ? image[(top + r) * width + left + c] : 0;
        }
    }
    __syncthreads();

    int x = blockIdx.x * TILE + threadIdx.x;
    int y = blockIdx.y * TILE + threadIdx.y;
    if (x < width && y < height) {
        float sum = 0;
        for (int dy = 0; dy <= 2 * RADIUS; dy++) {
            for (int dx = 0; dx <= 2 * RADIUS; dx++) {
                sum += mask[dy][dx] * tile[threadIdx.y + dy][threadIdx.x + dx];
            }
        }
        out[y * width + x] = gain * sum;
    }
}
