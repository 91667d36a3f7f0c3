// Mistake: leak
__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

void addOnGPU(const float *a, const float *b, float *c, int n) {
    float *x, *y, *z;
    size_t bytes = n * sizeof(float);
    cudaMalloc(&x, bytes);
    cudaMalloc(&y, bytes);
    cudaMalloc(&z, bytes);
    cudaMemcpy(x, a, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(y, b, bytes, cudaMemcpyHostToDevice);
    add<<<(n + 255) / 256, 256>>>(x, y, z, n);
    cudaMemcpy(c, z, bytes, cudaMemcpyDeviceToHost);
    cudaFree(x);
    cudaFree(y);
}
