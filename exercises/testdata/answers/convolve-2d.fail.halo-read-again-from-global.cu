// Mistake: not-tiled
__constant__ float mask[3][3];  // the check fills this

__global__ void filterImage(float *in, float *out, int width, int height) {
    __shared__ float tile[16][16];
    int x = blockIdx.x * 16 + threadIdx.x;
    int y = blockIdx.y * 16 + threadIdx.y;
    bool inside = x < width && y < height;
    tile[threadIdx.y][threadIdx.x] = inside ? in[y * width + x] : 0;
    __syncthreads();
    if (!inside) return;
    float sum = 0;
    for (int j = -1; j <= 1; j++) {
        for (int i = -1; i <= 1; i++) {
            int u = threadIdx.x + i;
            int v = threadIdx.y + j;
            if (u >= 0 && u < 16 && v >= 0 && v < 16) {
                sum += mask[j + 1][i + 1] * tile[v][u];
            } else if (x + i >= 0 && x + i < width && y + j >= 0 && y + j < height) {
                sum += mask[j + 1][i + 1] * in[(y + j) * width + x + i];
            }
        }
    }
    out[y * width + x] = sum;
}
