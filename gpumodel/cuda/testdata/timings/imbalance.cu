// The same number of turns in all, shared out evenly, to one thread of each warp, to one warp of each block, and to a
// few blocks. Then a grid that just fills the card, and one with a block more.
__global__ void work(float *out, int period, int busy, int turns) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int mine = i % period < busy ? turns : 0;
    float x = i;
    for (int k = 0; k < mine; k++) x = x * x * 1e-9f + 0.5f;
    out[i] = x;
}

int main() {
    const int threads = 528 * 256;
    float *out;
    cudaMalloc(&out, 2 * threads * sizeof(float));
    work<<<528, 256>>>(out, 1, 1, 100);
    work<<<528, 256>>>(out, 32, 1, 3200);
    work<<<528, 256>>>(out, 256, 32, 800);
    work<<<528, 256>>>(out, threads, 1024, 13200);
    work<<<132, 1024>>>(out, 1, 1, 1000);
    work<<<133, 1024>>>(out, 1, 1, 1000);
    return cudaDeviceSynchronize();
}
