// Mistake: other
__global__ void changes(float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    out[i] = i == 0 ? in[0] : fabsf(in[i] - in[i - 1]);
}
