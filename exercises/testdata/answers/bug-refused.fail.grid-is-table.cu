// Mistake: launch
__global__ void product(int *table, int width) {
    table[blockIdx.y * width + blockIdx.x] = blockIdx.x * blockIdx.y;
}

void timesTable(int *table, int width, int height) {
    int *v;
    size_t bytes = sizeof(int) * width * height;
    cudaMalloc(&v, bytes);
    product<<<dim3(width, height), 1>>>(v, width);
    cudaMemcpy(table, v, bytes, cudaMemcpyDeviceToHost);
    cudaFree(v);
}
