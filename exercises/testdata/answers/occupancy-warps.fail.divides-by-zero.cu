// Mistake: panic
// Says: divided a whole number by zero
__host__ __device__ int blocksBySlots(int blockSize, int maxWarps, int maxBlocks) {
    return min(maxWarps / (blockSize / 1024), maxBlocks);
}
