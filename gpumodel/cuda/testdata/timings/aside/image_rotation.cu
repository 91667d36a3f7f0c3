// Rotating an image about its centre: by a small and a large angle, in strips and in squares, and with the sine
// and cosine worked out on the host or by every thread in double.
#include <cuda_runtime.h>
#include <math.h>
#include <stdlib.h>

const int WIDTH = 1536;
const int HEIGHT = 1024;

__device__ float pixelAt(const float *image, int x, int y) {
    if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT) {
        return 0.0f;
    }
    return image[y * WIDTH + x];
}

__global__ void trigOnHost(const float *in, float *out, float sine, float cosine) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    float dx = x - WIDTH / 2;
    float dy = y - HEIGHT / 2;
    int fromX = (int)floorf(dx * cosine + dy * sine) + WIDTH / 2;
    int fromY = (int)floorf(dy * cosine - dx * sine) + HEIGHT / 2;
    out[y * WIDTH + x] = pixelAt(in, fromX, fromY);
}

__global__ void trigInKernel(const float *in, float *out, double angle) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    double dx = x - WIDTH / 2;
    double dy = y - HEIGHT / 2;
    int fromX = (int)floor(dx * cos(angle) + dy * sin(angle)) + WIDTH / 2;
    int fromY = (int)floor(dy * cos(angle) - dx * sin(angle)) + HEIGHT / 2;
    out[y * WIDTH + x] = pixelAt(in, fromX, fromY);
}

int main() {
    size_t bytes = WIDTH * HEIGHT * sizeof(float);
    float *host = (float *)malloc(bytes);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        host[i] = i % 251;
    }
    float *in, *out;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemcpy(in, host, bytes, cudaMemcpyHostToDevice);
    free(host);

    float slight = 0.05f;
    float steep = 1.4f;
    trigOnHost<<<dim3(WIDTH / 256, HEIGHT), 256>>>(in, out, sinf(slight), cosf(slight));
    trigOnHost<<<dim3(WIDTH / 256, HEIGHT), 256>>>(in, out, sinf(steep), cosf(steep));
    trigOnHost<<<dim3(WIDTH / 16, HEIGHT / 16), dim3(16, 16)>>>(in, out, sinf(steep), cosf(steep));
    trigOnHost<<<dim3(WIDTH / 8, HEIGHT / 8), dim3(8, 8)>>>(in, out, sinf(steep), cosf(steep));
    trigInKernel<<<dim3(WIDTH / 16, HEIGHT / 16), dim3(16, 16)>>>(in, out, steep);
    return cudaDeviceSynchronize();
}
