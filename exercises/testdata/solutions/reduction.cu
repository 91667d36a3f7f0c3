__global__ void blockSums(float *in, float *sums, int n) {
    __shared__ float s[256];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + me;
    s[me] = i < n ? in[i] : 0;
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        __syncthreads();
        if (me < half) s[me] += s[me + half];
    }
    if (me == 0) sums[blockIdx.x] = s[0];
}
