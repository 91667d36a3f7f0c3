// Mistake: uninitialized
__global__ void smooth(const int *in, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = (in[max(i - 1, 0)] + 2 * in[i] + in[min(i + 1, n - 1)]) / 4;
}

void smoothOften(int *values, int n, int steps) {
    size_t bytes = n * sizeof(int);
    int *in, *out;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemcpy(in, values, bytes, cudaMemcpyHostToDevice);
    for (int step = 0; step < steps; step++) {
        smooth<<<(n + 255) / 256, 256>>>(in, out, n);
        cudaMemcpy(in, out, bytes, cudaMemcpyDeviceToDevice);
    }
    cudaMemcpy(values, out, bytes, cudaMemcpyDeviceToHost);
    cudaFree(in);
    cudaFree(out);
}
