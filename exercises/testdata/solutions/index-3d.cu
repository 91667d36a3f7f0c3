__device__ void voxelIndex(int width, int height, int depth, int &index, bool &ok) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z * blockDim.z + threadIdx.z;
    index = (z * height + y) * width + x;
    ok = x < width && y < height && z < depth;
}
