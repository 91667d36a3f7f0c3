int wavefronts(int stride) {
    int count[32] = {};
    int most = 0;
    for (int k = 0; k < 32; k++) {
        int bank = k * stride % 32;
        count[bank]++;
        most = max(most, count[bank]);
    }
    return most;
}
