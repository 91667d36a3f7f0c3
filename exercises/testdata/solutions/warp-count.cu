void warpsAndIdle(dim3 block, int &warps, int &idle) {
    int threads = block.x * block.y * block.z;
    warps = (threads + 31) / 32;
    idle = warps * 32 - threads;
}
