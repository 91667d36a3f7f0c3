void waves(int blocks, int sms, int blocksPerSM, int &count, int &last) {
    int slots = sms * blocksPerSM;
    count = (blocks - 1) / slots + 1;
    last = (blocks - 1) % slots + 1;
}
