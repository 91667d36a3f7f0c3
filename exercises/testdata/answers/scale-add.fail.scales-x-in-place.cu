// Mistake: input-changed
__global__ void scaleAdd(float factor, float *x, float *y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        x[i] *= factor;
        y[i] += x[i];
    }
}
