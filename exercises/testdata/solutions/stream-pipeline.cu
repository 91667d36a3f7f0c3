// The check supplies this. It launches a kernel that changes count elements on the device.
void transform(int *data, int count, cudaStream_t stream);

void processAll(const int *in, int *out, int n) {
    int *device;
    cudaMalloc(&device, n * sizeof(int));
    cudaStream_t streams[4];
    int chunk = (n + 3) / 4;
    for (int k = 0; k < 4; k++) {
        int first = k * chunk;
        int count = min(chunk, n - first);
        cudaStreamCreate(&streams[k]);
        cudaMemcpyAsync(device + first, in + first, count * sizeof(int), cudaMemcpyHostToDevice, streams[k]);
        transform(device + first, count, streams[k]);
        cudaMemcpyAsync(out + first, device + first, count * sizeof(int), cudaMemcpyDeviceToHost, streams[k]);
    }
    cudaDeviceSynchronize();
    for (cudaStream_t stream : streams) cudaStreamDestroy(stream);
    cudaFree(device);
}
