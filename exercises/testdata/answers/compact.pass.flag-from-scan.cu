__global__ void keepPositive(const int *__restrict__ in, const int *__restrict__ kept, int *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const int before = i == 0 ? 0 : kept[i - 1];
    switch (kept[i] - before) {
    case 1:
        out[before] = in[i];
        break;
    default:
        break;
    }
}
