int blocksBySlots(int blockSize, int maxWarps, int maxBlocks) {
    return min(maxWarps / ((blockSize + 31) / 32), maxBlocks);
}
