int blocksOnA100(int size, int regs, int sharedMem) {
    int warps = size / 32;
    int bySlots = min(64 / warps, 32);
    int byRegisters = 65536 / ((regs * 32 + 255) / 256 * 256) / 4 * 4 / warps;
    int byShared = 167936 / ((sharedMem + 1024 + 127) / 128 * 128);
    return min(bySlots, min(byRegisters, byShared));
}

int bestBlockSize(int regs, int sharedMem) {
    int best = 32;
    for (int size = 64; size <= 1024; size += 32) {
        if (size * blocksOnA100(size, regs, sharedMem) > best * blocksOnA100(best, regs, sharedMem)) best = size;
    }
    return best;
}
