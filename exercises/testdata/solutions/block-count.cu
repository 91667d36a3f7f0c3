int blockCount(int n, int blockSize) {
    return (n + blockSize - 1) / blockSize;
}
