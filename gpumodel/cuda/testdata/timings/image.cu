// An image of bytes: turned grey by rows and by columns, blurred, and turned grey by a few blocks that stride over it.
const int N = 1024;

__device__ unsigned char greyOf(const unsigned char *pixel) {
    return 0.21f * pixel[0] + 0.72f * pixel[1] + 0.07f * pixel[2];
}

__global__ void grey(const unsigned char *in, unsigned char *out, bool byColumns) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int i = byColumns ? x * N + y : y * N + x;
    out[i] = greyOf(in + 3 * i);
}

__global__ void greyInChunks(const unsigned char *in, unsigned char *out) {
    int each = N * N / (gridDim.x * blockDim.x);
    int first = (blockIdx.x * blockDim.x + threadIdx.x) * each;
    for (int i = first; i < first + each; i++) out[i] = greyOf(in + 3 * i);
}

__global__ void blur(const unsigned char *in, unsigned char *out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int sum = 0;
    int count = 0;
    for (int row = y - 2; row <= y + 2; row++) {
        for (int col = x - 2; col <= x + 2; col++) {
            if (row < 0 || row >= height || col < 0 || col >= width) continue;
            sum += in[row * width + col];
            count++;
        }
    }
    out[y * width + x] = sum / count;
}

int main() {
    unsigned char *in, *out;
    cudaMalloc(&in, 3 * N * N);
    cudaMalloc(&out, N * N);
    cudaMemset(in, 7, 3 * N * N);
    dim3 grid(N / 32, N / 8), block(32, 8);
    grey<<<grid, block>>>(in, out, false);
    grey<<<grid, block>>>(in, out, true);
    greyInChunks<<<16, 256>>>(in, out);
    blur<<<grid, block>>>(in, out, N, N);
    return cudaDeviceSynchronize();
}
