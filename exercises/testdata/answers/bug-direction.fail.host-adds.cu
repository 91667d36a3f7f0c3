// Mistake: work-not-shared
__global__ void addOne(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] += 1;
}

void addOneToAll(int *numbers, int n) {
    int *v;
    size_t bytes = n * sizeof(int);
    cudaMalloc(&v, bytes);
    cudaMemcpy(v, numbers, bytes, cudaMemcpyHostToDevice);
    addOne<<<(n + 127) / 128, 128>>>(v, n);
    for (int i = 0; i < n; i++) numbers[i]++;
    cudaFree(v);
}
