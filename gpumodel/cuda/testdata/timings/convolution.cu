// A 7 x 7 filter over an image, with its weights in global and in constant memory, and with blocks of three shapes.
const int N = 768;
const int RADIUS = 3;
const int WIDTH = 2 * RADIUS + 1;
__constant__ float constantWeights[WIDTH * WIDTH];

__global__ void fromGlobal(const float *in, const float *weights, float *out, int radius) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            int row = y + dy;
            int col = x + dx;
            if (row >= 0 && row < N && col >= 0 && col < N) {
                sum += in[row * N + col] * weights[(dy + radius) * (2 * radius + 1) + dx + radius];
            }
        }
    }
    out[y * N + x] = sum;
}

__global__ void fromConstant(const float *in, float *out) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int dy = 0; dy < WIDTH; dy++) {
        for (int dx = 0; dx < WIDTH; dx++) {
            int row = min(max(y + dy - RADIUS, 0), N - 1);
            int col = min(max(x + dx - RADIUS, 0), N - 1);
            sum += in[row * N + col] * constantWeights[dy * WIDTH + dx];
        }
    }
    out[y * N + x] = sum;
}

int main() {
    float *in, *weights, *out;
    cudaMalloc(&in, N * N * sizeof(float));
    cudaMalloc(&out, N * N * sizeof(float));
    cudaMalloc(&weights, sizeof constantWeights);
    cudaMemset(in, 0, N * N * sizeof(float));
    cudaMemset(weights, 0, sizeof constantWeights);
    fromGlobal<<<dim3(N / 32, N / 8), dim3(32, 8)>>>(in, weights, out, RADIUS);
    fromConstant<<<dim3(N / 32, N / 8), dim3(32, 8)>>>(in, out);
    fromConstant<<<dim3(N / 8, N / 8), dim3(8, 8)>>>(in, out);
    fromConstant<<<dim3(N, N / 256), dim3(1, 256)>>>(in, out);
    return cudaDeviceSynchronize();
}
