void transform(int *data, int count, cudaStream_t stream);

enum Stage { Upload, Work, Download, Stages };

void processAll(const int *in, int *out, int n) {
    constexpr int chunks = 6;
    cudaStream_t streams[Stages];
    for (auto &stream : streams) {
        cudaStreamCreate(&stream);
    }
    cudaEvent_t ready;
    cudaEventCreate(&ready);
    int *device;
    cudaMalloc(&device, n * sizeof(int));
    for (long long k = 0; k < chunks; k++) {
        const int at = k * n / chunks;
        const int count = (k + 1) * n / chunks - at;
        cudaMemcpyAsync(device + at, in + at, count * sizeof(int), cudaMemcpyHostToDevice, streams[Upload]);
        cudaEventRecord(ready, streams[Upload]);
        cudaStreamWaitEvent(streams[Work], ready, 0);
        transform(device + at, count, streams[Work]);
        cudaEventRecord(ready, streams[Work]);
        cudaStreamWaitEvent(streams[Download], ready, 0);
        cudaMemcpyAsync(out + at, device + at, count * sizeof(int), cudaMemcpyDeviceToHost, streams[Download]);
    }
    cudaStreamSynchronize(streams[Download]);
    cudaEventDestroy(ready);
    for (auto stream : streams) {
        cudaStreamDestroy(stream);
    }
    cudaFree(device);
}
