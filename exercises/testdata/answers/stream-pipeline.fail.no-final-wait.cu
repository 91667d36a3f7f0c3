// Mistake: race
void transform(int *data, int count, cudaStream_t stream);

void processAll(const int *in, int *out, int n) {
    int each = n / 4 + 1;
    for (int at = 0; at < n; at += each) {
        int *d;
        cudaStream_t s;
        cudaStreamCreate(&s);
        int count = min(each, n - at);
        cudaMallocAsync(&d, count * sizeof(int), s);
        cudaMemcpyAsync(d, in + at, count * sizeof(int), cudaMemcpyHostToDevice, s);
        transform(d, count, s);
        cudaMemcpyAsync(out + at, d, count * sizeof(int), cudaMemcpyDeviceToHost, s);
        cudaFreeAsync(d, s);
        cudaStreamDestroy(s);
    }
}
