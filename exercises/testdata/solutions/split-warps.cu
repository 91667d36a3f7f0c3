int splitWarps(int blockSize, int step) {
    int split = 0;
    for (int first = 0; first < blockSize; first += 32) {
        int entering = 0;
        for (int lane = 0; lane < 32; lane++) {
            if ((first + lane) % step == 0) entering++;
        }
        if (entering > 0 && entering < 32) split++;
    }
    return split;
}
