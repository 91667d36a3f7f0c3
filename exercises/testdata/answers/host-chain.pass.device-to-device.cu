__global__ void smooth(const int *in, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = (in[max(i - 1, 0)] + 2 * in[i] + in[min(i + 1, n - 1)]) / 4;
}

void smoothOften(int *values, int n, int steps) {
    const size_t bytes = n * sizeof(int);
    int *buffer[2];
    for (auto &p : buffer) {
        cudaMalloc(&p, bytes);
    }
    cudaMemcpy(buffer[0], values, bytes, cudaMemcpyHostToDevice);
    while (steps-- > 0) {
        smooth<<<(n + 255) / 256, 256>>>(buffer[0], buffer[1], n);
        cudaMemcpy(buffer[0], buffer[1], bytes, cudaMemcpyDeviceToDevice);
    }
    cudaMemcpy(values, buffer[0], bytes, cudaMemcpyDeviceToHost);
    for (auto p : buffer) {
        cudaFree(p);
    }
}
