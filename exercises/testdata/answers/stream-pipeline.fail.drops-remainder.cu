// Mistake: wrong-output
void transform(int *data, int count, cudaStream_t stream);

void processAll(const int *in, int *out, int n) {
    int *d;
    cudaMalloc(&d, n * sizeof(int));
    cudaStream_t s[4];
    int each = n / 4;
    for (int k = 0; k < 4; k++) {
        cudaStreamCreate(&s[k]);
        int at = k * each;
        cudaMemcpyAsync(d + at, in + at, each * sizeof(int), cudaMemcpyHostToDevice, s[k]);
        transform(d + at, each, s[k]);
        cudaMemcpyAsync(out + at, d + at, each * sizeof(int), cudaMemcpyDeviceToHost, s[k]);
    }
    cudaDeviceSynchronize();
    for (auto one : s) cudaStreamDestroy(one);
    cudaFree(d);
}
