__device__ void pixelIndex(int width, int height, int &index, bool &ok) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    index = y * width + x;
    ok = x < width && y < height;
}
