// The check supplies this. It launches a kernel that changes count elements on the device.
void transform(int *data, int count, cudaStream_t stream);

void processAll(const int *in, int *out, int n) {
    int *device;
    cudaMalloc(&device, n * sizeof(int));
    cudaMemcpy(device, in, n * sizeof(int), cudaMemcpyHostToDevice);
    transform(device, n, 0);
    cudaMemcpy(out, device, n * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(device);
}
