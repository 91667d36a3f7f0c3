__global__ void transpose(float *in, float *out, int width, int height) {
    __shared__ float tile[16][17];
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    int left = blockIdx.x * 16;
    int top = blockIdx.y * 16;
    if (left + tx < width && top + ty < height) {
        tile[ty][tx] = in[(top + ty) * width + left + tx];
    }
    __syncthreads();
    if (top + tx < height && left + ty < width) {
        out[(left + ty) * height + top + tx] = tile[tx][ty];
    }
}
