__constant__ float mask[5];

__global__ void convolve(float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int j = i - 2;
    float v = 0;
    for (const float &m : mask) {
        if (j >= 0 && j < n) v = fmaf(m, in[j], v);
        ++j;
    }
    out[i] = v;
}
