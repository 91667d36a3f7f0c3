#include <vector>
void transform(int *data, int count, cudaStream_t stream);

void processAll(const int *in, int *out, int n) {
    const int each = 1 << 17;
    std::vector<cudaStream_t> s(3);
    std::vector<int *> d(3);
    for (int k = 0; k < 3; k++) {
        cudaStreamCreate(&s[k]);
        cudaMalloc(&d[k], each * sizeof(int));
    }
    for (int at = 0, k = 0; at < n; at += each, k = (k + 1) % 3) {
        int count = min(each, n - at);
        cudaMemcpyAsync(d[k], in + at, count * sizeof(int), cudaMemcpyHostToDevice, s[k]);
        transform(d[k], count, s[k]);
        cudaMemcpyAsync(out + at, d[k], count * sizeof(int), cudaMemcpyDeviceToHost, s[k]);
    }
    cudaDeviceSynchronize();
    for (int k = 0; k < 3; k++) {
        cudaStreamDestroy(s[k]);
        cudaFree(d[k]);
    }
}
