// The Mandelbrot set: in floats and in doubles, with tiny blocks, and with a thread for each row.
const int N = 512;

template <class T> __device__ int escapeTime(int col, int row) {
    T cx = T(-2) + col * T(3) / N;
    T cy = T(-1.5) + row * T(3) / N;
    T x = 0;
    T y = 0;
    int turns = 0;
    while (turns < 200 && x * x + y * y < 4) {
        T next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
        turns++;
    }
    return turns;
}

template <class T> __global__ void byPixels(int *out) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    out[row * N + col] = escapeTime<T>(col, row);
}

__global__ void byRows(int *out) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    for (int col = 0; col < N; col++) out[row * N + col] = escapeTime<float>(col, row);
}

int main() {
    int *out;
    cudaMalloc(&out, N * N * sizeof(int));
    byPixels<float><<<dim3(N / 16, N / 16), dim3(16, 16)>>>(out);
    byPixels<double><<<dim3(N / 16, N / 16), dim3(16, 16)>>>(out);
    byPixels<float><<<dim3(N / 4, N / 2), dim3(4, 2)>>>(out);
    byRows<<<N / 128, 128>>>(out);
    return cudaDeviceSynchronize();
}
