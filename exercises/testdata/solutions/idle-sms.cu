int idleSMs(int blocks, int sms) {
    return max(sms - blocks, 0);
}
