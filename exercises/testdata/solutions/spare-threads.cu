int spareThreads(int n, int blockSize) {
    return (n + blockSize - 1) / blockSize * blockSize - n;
}
