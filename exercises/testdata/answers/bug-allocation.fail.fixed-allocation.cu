// Mistake: out-of-bounds
__global__ void square(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i * i;
}

void squares(int *result, int n) {
    int *v;
    cudaMalloc(&v, 4096 * sizeof(int));
    square<<<(n + 127) / 128, 128>>>(v, n);
    cudaMemcpy(result, v, n * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(v);
}
