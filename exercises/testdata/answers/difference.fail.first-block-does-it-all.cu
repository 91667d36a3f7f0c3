// Mistake: work-not-shared
__global__ void changes(float *in, float *out, int n) {
    if (blockIdx.x != 0) return;
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        out[i] = i == 0 ? in[0] : in[i] - in[i - 1];
    }
}
