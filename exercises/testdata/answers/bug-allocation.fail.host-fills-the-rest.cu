// Mistake: work-not-shared
__global__ void square(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i * i;
}

void squares(int *result, int n) {
    int *v;
    cudaMalloc(&v, n);
    square<<<(n + 127) / 128, 128>>>(v, n / 4);
    cudaMemcpy(result, v, n / 4 * sizeof(int), cudaMemcpyDeviceToHost);
    for (int i = n / 4; i < n; i++) result[i] = i * i;
    cudaFree(v);
}
