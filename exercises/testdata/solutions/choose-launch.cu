int blocksOnT4(int size, int regs, int sharedMem) {
    int warps = size / 32;
    int bySlots = min(32 / warps, 16);
    int byRegisters = 65536 / ((regs * 32 + 255) / 256 * 256) / 4 * 4 / warps;
    int byShared = sharedMem > 0 ? 65536 / ((sharedMem + 127) / 128 * 128) : bySlots;
    return min(bySlots, min(byRegisters, byShared));
}

void chooseLaunch(int n, int regs, int sharedMem, int &blocks, int &blockSize) {
    blockSize = 32;
    for (int size = 64; size <= 1024; size += 32) {
        int best = blockSize * blocksOnT4(blockSize, regs, sharedMem);
        if (size * blocksOnT4(size, regs, sharedMem) > best) blockSize = size;
    }
    blocks = (n + blockSize - 1) / blockSize;
}
