__global__ void smooth(const int *in, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = (in[max(i - 1, 0)] + 2 * in[i] + in[min(i + 1, n - 1)]) / 4;
}

void smoothOften(int *values, int n, int steps) {
    const size_t bytes = n * sizeof(int);
    int *slab;
    cudaMalloc(&slab, 2 * bytes);
    cudaMemcpy(slab, values, bytes, cudaMemcpyHostToDevice);
    const dim3 grid((n + 63) / 64);
    for (; steps >= 2; steps -= 2) {
        smooth<<<grid, 64>>>(slab, slab + n, n);
        smooth<<<grid, 64>>>(slab + n, slab, n);
    }
    if (steps == 1) {
        smooth<<<grid, 64>>>(slab, slab + n, n);
        cudaMemcpy(slab, slab + n, bytes, cudaMemcpyDeviceToDevice);
    }
    cudaMemcpy(values, slab, bytes, cudaMemcpyDeviceToHost);
    cudaFree(slab);
}
