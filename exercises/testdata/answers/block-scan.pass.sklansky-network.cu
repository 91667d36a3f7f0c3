__global__ void scanEachBlock(const int *__restrict__ in, int *__restrict__ out, int n) {
    __shared__ volatile int s[256];
    const unsigned t = threadIdx.x;
    const int i = blockIdx.x * blockDim.x + t;
    s[t] = i < n ? in[i] : 0;
    for (unsigned bit = 1; bit < blockDim.x; bit <<= 1) {
        __syncthreads();
        if (t & bit) s[t] = s[t] + s[(t & ~(bit - 1)) - 1];
    }
    if (i < n) out[i] = s[t];
}
