#include <algorithm>

void transform(int *data, int count, cudaStream_t stream);

void processAll(const int *in, int *out, int n) {
    constexpr int chunks = 6;
    cudaStream_t up, work, down;
    cudaStreamCreate(&up);
    cudaStreamCreate(&work);
    cudaStreamCreate(&down);
    cudaEvent_t arrived[chunks], changed[chunks];
    int *device;
    cudaMalloc(&device, n * sizeof(int));
    const int size = (n + chunks - 1) / chunks;
    for (int k = 0; k < chunks; ++k) {
        const int at = k * size;
        const int count = std::min(size, n - at);
        cudaEventCreate(arrived + k);
        cudaEventCreate(changed + k);
        cudaMemcpyAsync(device + at, in + at, count * sizeof(int), cudaMemcpyHostToDevice, up);
        cudaEventRecord(arrived[k], up);
        cudaStreamWaitEvent(work, arrived[k], 0);
        transform(device + at, count, work);
        cudaEventRecord(changed[k], work);
        cudaStreamWaitEvent(down, changed[k], 0);
        cudaMemcpyAsync(out + at, device + at, count * sizeof(int), cudaMemcpyDeviceToHost, down);
    }
    cudaStreamSynchronize(down);
    for (int k = 0; k < chunks; ++k) {
        cudaEventDestroy(arrived[k]);
        cudaEventDestroy(changed[k]);
    }
    cudaStreamDestroy(up);
    cudaStreamDestroy(work);
    cudaStreamDestroy(down);
    cudaFree(device);
}
