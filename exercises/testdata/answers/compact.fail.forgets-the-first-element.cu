// Mistake: left-unset
__global__ void keepPositive(int *in, int *kept, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > 0 && i < n && kept[i] > kept[i - 1]) out[kept[i - 1]] = in[i];
}
