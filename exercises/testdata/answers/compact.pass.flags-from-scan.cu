__global__ void keepPositive(int *in, int *kept, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const int before = i ? kept[i - 1] : 0;
    if (kept[i] != before) out[before] = in[i];
}
