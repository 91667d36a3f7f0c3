// Mistake: other
__global__ void changes(float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = i ? fabsf(in[i] - in[i - 1]) : in[0];
}
