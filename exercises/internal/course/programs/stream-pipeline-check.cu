#include "check.h"
#include "clock.h"

void processAll(const int *in, int *out, int n);

static int transformed;

__global__ void transformEach(int *data, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) data[i] = 3 * data[i] + 1;
}

void transform(int *data, int count, cudaStream_t stream) {
    transformed += count;
    if (count > 0) transformEach<<<(count + 255) / 256, 256, 0, stream>>>(data, count);
}

int main(int argc, char **argv) {
    int n = atoi(argv[1]);
    size_t bytes = n * sizeof(int);
    int *in, *out, *device;
    cudaMallocHost(&in, bytes);
    cudaMallocHost(&out, bytes);
    cudaMalloc(&device, bytes);
    for (int i = 0; i < n; i++) in[i] = i;

    double start = now();
    cudaMemcpy(device, in, bytes, cudaMemcpyHostToDevice);
    transform(device, n, 0);
    cudaMemcpy(out, device, bytes, cudaMemcpyDeviceToHost);
    double oneByOne = now() - start;
    std::vector<int> want(out, out + n);
    for (int i = 0; i < n; i++) out[i] = -1;

    transformed = 0;
    size_t freeBefore = freeBytes();
    start = now();
    processAll(in, out, n);
    double took = now() - start;

    if (differs("out", out, want) || leaks(freeBefore)) return 1;
    if (transformed != n) {
        return fail("wrong-calls", "`transform` was given %d elements in all, and there are %d.", transformed, n);
    }
    if (took > oneByOne * 4 / 5) {
        return fail("no-overlap", "The values are right, but it takes %.0f µs, against %.0f in one stream. Aim for %.0f.",
                    took, oneByOne, oneByOne * 4 / 5);
    }
    return pass();
}
