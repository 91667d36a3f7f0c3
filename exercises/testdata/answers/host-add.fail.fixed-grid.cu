// Mistake: wrong-output
__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

void addOnGPU(const float *a, const float *b, float *c, int n) {
    size_t bytes = n * sizeof(float);
    float *d;
    cudaMalloc(&d, 2 * bytes);
    cudaMemcpy(d, a, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(d + n, b, bytes, cudaMemcpyHostToDevice);
    add<<<32, 256>>>(d, d + n, d, n);
    cudaMemcpy(c, d, bytes, cudaMemcpyDeviceToHost);
    cudaFree(d);
}
