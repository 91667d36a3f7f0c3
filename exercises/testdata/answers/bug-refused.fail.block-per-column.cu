// Mistake: launch
__global__ void product(int *table, int width) {
    table[threadIdx.x * width + blockIdx.x] = blockIdx.x * threadIdx.x;
}

void timesTable(int *table, int width, int height) {
    int *v;
    size_t bytes = sizeof(int) * width * height;
    cudaMalloc(&v, bytes);
    product<<<width, height>>>(v, width);
    cudaMemcpy(table, v, bytes, cudaMemcpyDeviceToHost);
    cudaFree(v);
}
