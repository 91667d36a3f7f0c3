// Mistake: race
void transform(int *data, int count, cudaStream_t stream);

void processAll(const int *in, int *out, int n) {
    int chunk = (n + 3) / 4;
    int *device;
    cudaMalloc(&device, 2 * chunk * sizeof(int));
    cudaStream_t streams[4];
    for (int k = 0; k < 4; k++) {
        cudaStreamCreate(&streams[k]);
        int *buffer = device + k % 2 * chunk;
        int count = min(chunk, n - k * chunk);
        cudaMemcpyAsync(buffer, in + k * chunk, count * sizeof(int), cudaMemcpyHostToDevice, streams[k]);
        transform(buffer, count, streams[k]);
        cudaMemcpyAsync(out + k * chunk, buffer, count * sizeof(int), cudaMemcpyDeviceToHost, streams[k]);
    }
    cudaDeviceSynchronize();
    for (int k = 0; k < 4; k++) {
        cudaStreamDestroy(streams[k]);
    }
    cudaFree(device);
}
