int blocksByRegisters(int blockSize, int regs) {
    int perWarp = (32 * regs + 255) / 256 * 256;
    int warps = 65536 / perWarp / 4 * 4;
    return warps / ((blockSize + 31) / 32);
}
