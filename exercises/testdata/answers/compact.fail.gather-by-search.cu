// Mistake: work-not-shared
__global__ void keepPositive(int *in, int *kept, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n || i >= kept[n - 1]) return;
    int low = 0;
    int high = n - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (kept[middle] > i) high = middle;
        else low = middle + 1;
    }
    out[i] = in[low];
}
