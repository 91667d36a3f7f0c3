int sectorCount(int first, int stride) {
    int count = 1;
    for (int k = 1; k < 32; k++) count += (first + k * stride) / 8 != (first + (k - 1) * stride) / 8;
    return count;
}
