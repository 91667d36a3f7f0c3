__global__ void fill(int *table, int width, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (; i < count; i += gridDim.x * blockDim.x) table[i] = (i % width) * (i / width);
}

void timesTable(int *table, int width, int height) {
    int *v;
    size_t bytes = sizeof(int) * width * height;
    cudaMalloc(&v, bytes);
    fill<<<4, 256>>>(v, width, width * height);
    cudaMemcpy(table, v, bytes, cudaMemcpyDeviceToHost);
    cudaFree(v);
}
