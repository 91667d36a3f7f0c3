__global__ void inOrder(int *values, int n) {
    if (blockIdx.x * blockDim.x + threadIdx.x > 0) return;
    for (int i = 1; i < n; i++) values[i] += values[i - 1];
}

void scan(int *values, int n) { inOrder<<<(n + 255) / 256, 256>>>(values, n); }
