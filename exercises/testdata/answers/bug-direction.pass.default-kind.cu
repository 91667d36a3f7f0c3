__global__ void addOne(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] += 1;
}

void addOneToAll(int *numbers, int n) {
    int *v;
    size_t bytes = n * sizeof(int);
    cudaMalloc((void **)&v, bytes);
    cudaMemcpy(v, numbers, bytes, cudaMemcpyDefault);
    addOne<<<(n + 127) / 128, 128>>>(v, n);
    cudaMemcpy(numbers, v, bytes, cudaMemcpyDefault);
    cudaFree(v);
}
