// Mistake: work-not-shared
__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

void addOnGPU(const float *a, const float *b, float *c, int n) {
    size_t bytes = n * sizeof(float);
    float *da, *db, *dc;
    cudaMalloc(&da, bytes);
    cudaMalloc(&db, bytes);
    cudaMalloc(&dc, bytes);
    cudaMemcpy(da, a, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(db, b, bytes, cudaMemcpyHostToDevice);
    int blocks = max(1, n / 256);
    int done = min(n, blocks * 256);
    add<<<blocks, 256>>>(da, db, dc, n);
    cudaMemcpy(c, dc, done * sizeof(float), cudaMemcpyDeviceToHost);
    for (int i = done; i < n; i++) {
        c[i] = a[i] + b[i];
    }
    cudaFree(da);
    cudaFree(db);
    cudaFree(dc);
}
