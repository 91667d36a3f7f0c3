bool blockFits(dim3 block, dim3 maxDim, int maxThreads) {
    return block.x > 0 && block.y > 0 && block.z > 0 && block.x <= maxDim.x && block.y <= maxDim.y && block.z <= maxDim.z &&
           (long long)block.x * block.y * block.z <= maxThreads;
}
