int blocksByRegisters(int blockSize, int regs) { return 65536 / ((32 * regs + 255) / 256 * 256) / 4 * 4 / ((blockSize + 31) / 32); }
