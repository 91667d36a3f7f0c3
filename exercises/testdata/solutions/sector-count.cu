int sectorCount(int first, int stride) {
    int count = 1;
    for (int k = 1; k < 32; k++) {
        int element = first + k * stride;
        if (element / 8 != (element - stride) / 8) count++;
    }
    return count;
}
