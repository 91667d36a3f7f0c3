bool blockFits(dim3 block, dim3 maxDim, int maxThreads) {
    bool noEmptyAxis = block.x > 0 && block.y > 0 && block.z > 0;
    bool axesFit = block.x <= maxDim.x && block.y <= maxDim.y && block.z <= maxDim.z;
    long long threads = (long long)block.x * block.y * block.z;
    return noEmptyAxis && axesFit && threads <= maxThreads;
}
