// Mistake: race
__global__ void scaleAdd(float factor, float *x, float *y, int n) {
    int i = min((int)(blockIdx.x * blockDim.x + threadIdx.x), n - 1);
    y[i] = factor * x[i] + y[i];
}
