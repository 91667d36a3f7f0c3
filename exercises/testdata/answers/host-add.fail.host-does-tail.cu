// Mistake: work-not-shared
__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

void addOnGPU(const float *a, const float *b, float *c, int n) {
    float *d;
    size_t bytes = n * sizeof(float);
    cudaMalloc(&d, 3 * bytes);
    cudaMemcpy(d, a, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(d + n, b, bytes, cudaMemcpyHostToDevice);
    add<<<1, 256>>>(d, d + n, d + 2 * n, n);
    cudaMemcpy(c, d + 2 * n, min(n, 256) * sizeof(float), cudaMemcpyDeviceToHost);
    for (int i = 256; i < n; i++) c[i] = a[i] + b[i];
    cudaFree(d);
}
