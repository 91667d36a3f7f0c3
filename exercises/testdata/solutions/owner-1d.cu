__host__ __device__ void owner(int i, int blockSize, int &block, int &thread) {
    block = i / blockSize;
    thread = i % blockSize;
}
