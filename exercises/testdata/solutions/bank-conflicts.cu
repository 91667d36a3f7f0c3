int wavefronts(int stride) {
    int count[32] = {}, most = 0;
    for (int k = 0; k < 32; k++) most = max(most, ++count[k * stride % 32]);
    return most;
}
