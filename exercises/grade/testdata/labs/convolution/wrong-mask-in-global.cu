__device__ float mask[5][5];

__global__ void convolve(const unsigned char *image, float *out, int width, int height, float gain) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    float sum = 0;
    for (int dy = -2; dy <= 2; dy++) {
        for (int dx = -2; dx <= 2; dx++) {
            if (x + dx >= 0 && x + dx < width && y + dy >= 0 && y + dy < height) {
                sum += gain * mask[dy + 2][dx + 2] * image[(y + dy) * width + x + dx];
            }
        }
    }
    out[y * width + x] = sum;
}
