// Mistake: other
__global__ void keepPositive(int *in, int *kept, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float v = in[i];
    if (v > 0) out[kept[i] - 1] = v;
}
