// Mistake: not-tiled
__constant__ float mask[3][3];

__global__ void filterImage(float *in, float *out, int width, int height) {
    __shared__ float s[16][16];
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    bool inside = x < width && y < height;
    s[ty][tx] = inside ? in[y * width + x] : 0;
    __syncthreads();
    if (!inside) return;
    float v = 0;
    for (int j = -1; j < 2; j++) {
        for (int i = -1; i < 2; i++) {
            if (x + i < 0 || x + i >= width || y + j < 0 || y + j >= height) continue;
            bool held = tx + i >= 0 && tx + i < 16 && ty + j >= 0 && ty + j < 16;
            v += mask[j + 1][i + 1] * (held ? s[ty + j][tx + i] : in[(y + j) * width + x + i]);
        }
    }
    out[y * width + x] = v;
}
