// Mistake: no-overlap
#include <string.h>
void transform(int *data, int count, cudaStream_t stream);

void processAll(const int *in, int *out, int n) {
    memcpy(out, in, n * sizeof(int));
    transform(out, n, 0);
    cudaDeviceSynchronize();
}
