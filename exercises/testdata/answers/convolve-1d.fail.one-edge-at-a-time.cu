// Mistake: out-of-bounds
__constant__ float mask[5];  // the check fills this

__global__ void convolve(float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int first = 0;
    int last = 4;
    if (i < 2) {
        first = 2 - i;
    } else if (i >= n - 2) {
        last = n - i + 1;
    }
    float sum = 0;
    for (int k = first; k <= last; k++) {
        sum += mask[k] * in[i + k - 2];
    }
    out[i] = sum;
}
