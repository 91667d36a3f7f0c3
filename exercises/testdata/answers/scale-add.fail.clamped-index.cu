// Mistake: race
__global__ void scaleAdd(float factor, float *x, float *y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    i = min(i, n - 1);
    y[i] = factor * x[i] + y[i];
}
