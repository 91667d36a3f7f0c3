// Mistake: other
__constant__ float mask[5];

__global__ void convolve(float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float v = 0;
    for (int k = 0; k < 5; k++) v += mask[k] * in[min(max(i + k - 2, 0), n - 1)];
    out[i] = v;
}
