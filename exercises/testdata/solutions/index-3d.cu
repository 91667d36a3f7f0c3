__device__ void voxelIndex(int width, int height, int depth, int &index, bool &ok) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    index = (z * height + y) * width + x;
    ok = x < width && y < height && z < depth;
}
