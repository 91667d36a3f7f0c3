int blocksBySharedMem(int bytes, int perSM, int reserve) {
    return perSM / ((bytes + reserve + 127) / 128 * 128);
}
