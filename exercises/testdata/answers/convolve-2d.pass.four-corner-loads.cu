__constant__ float mask[3][3];

__global__ void filterImage(float *in, float *out, int width, int height) {
    __shared__ float s[18][19];
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    for (int j = ty; j < 18; j += 16) {
        for (int i = tx; i < 18; i += 16) {
            unsigned px = x - tx + i - 1;
            unsigned py = y - ty + j - 1;
            s[j][i] = px < width && py < height ? in[py * width + px] : 0;
        }
    }
    __syncthreads();
    if (x >= width || y >= height) return;
    double v = 0;
    for (int i = 0; i < 3; i++) for (int j = 0; j < 3; j++) v += mask[j][i] * s[ty + j][tx + i];
    out[y * width + x] = v;
}
