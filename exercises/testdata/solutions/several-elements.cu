__device__ void severalElements(int n, int each) {
    for (int round = 0; round < each; round++) {
        int i = (blockIdx.x * each + round) * blockDim.x + threadIdx.x;
        if (i < n) visit(i);
    }
}
