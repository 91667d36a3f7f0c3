int splitWarps(int blockSize, int step) {
    int split = 0;
    for (int first = 0; first < blockSize; first += 32) {
        int entering = 0;
        for (int lane = 0; lane < 32; lane++) entering += (first + lane) % step == 0;
        split += entering > 0 && entering < 32;
    }
    return split;
}
