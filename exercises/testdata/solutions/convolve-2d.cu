__constant__ float mask[3][3];

__global__ void filterImage(float *in, float *out, int width, int height) {
    __shared__ float tile[18][18];
    int left = blockIdx.x * 16, top = blockIdx.y * 16;
    for (int j = threadIdx.y; j < 18; j += 16) {
        for (int i = threadIdx.x; i < 18; i += 16) {
            int x = left + i - 1, y = top + j - 1;
            tile[j][i] = x >= 0 && x < width && y >= 0 && y < height ? in[y * width + x] : 0;
        }
    }
    __syncthreads();
    int x = left + threadIdx.x, y = top + threadIdx.y;
    if (x >= width || y >= height) return;
    float sum = 0;
    for (int j = 0; j < 3; j++) {
        for (int i = 0; i < 3; i++) sum += mask[j][i] * tile[threadIdx.y + j][threadIdx.x + i];
    }
    out[y * width + x] = sum;
}
