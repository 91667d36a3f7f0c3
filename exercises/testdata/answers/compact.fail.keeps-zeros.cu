// Mistake: race
__global__ void keepPositive(int *in, int *kept, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && in[i] >= 0 && kept[i] > 0) out[kept[i] - 1] = in[i];
}
