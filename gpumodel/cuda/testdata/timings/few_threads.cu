// Two threads in one warp and in two, with and without a branch between them. Then one thread alone over an array.
__global__ void pair(float *out, bool branches, int turns) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = i;
    if (branches && i % 2 == 1) {
        for (int k = 0; k < turns; k++) x = x * 0.25f - 3;
    } else {
        for (int k = 0; k < turns; k++) x = x * 0.5f + 1;
    }
    out[i] = x;
}

__global__ void add(const float *x, float *y, int n) {
    for (int i = 0; i < n; i++) y[i] = x[i] + y[i];
}

__global__ void total(const float *x, float *out, int n) {
    float sum = 0;
    for (int i = 0; i < n; i++) sum += x[i];
    *out = sum;
}

int main() {
    const int n = 1 << 14;
    float *x, *y;
    cudaMalloc(&x, n * sizeof(float));
    cudaMalloc(&y, n * sizeof(float));
    cudaMemset(x, 0, n * sizeof(float));
    cudaMemset(y, 0, n * sizeof(float));
    pair<<<1, 2>>>(y, true, 20000);
    pair<<<2, 1>>>(y, true, 20000);
    pair<<<1, 2>>>(y, false, 20000);
    add<<<1, 1>>>(x, y, n);
    total<<<1, 1>>>(x, y, n);
    return cudaDeviceSynchronize();
}
