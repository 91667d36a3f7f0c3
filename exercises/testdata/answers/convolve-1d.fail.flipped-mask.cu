// Mistake: other
__constant__ float mask[5];

__global__ void convolve(float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = 0;
    for (int k = 0; k < 5; k++) {
        int j = i + 2 - k;
        if (j >= 0 && j < n) sum += mask[k] * in[j];
    }
    out[i] = sum;
}
