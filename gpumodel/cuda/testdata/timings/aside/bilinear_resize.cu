// Enlarges an image with bilinear interpolation: a thread per pixel in three block shapes, a thread per row and a
// thread per column.
#include <cuda_runtime.h>
#include <stdlib.h>

const int srcWidth = 400;
const int srcHeight = 300;
const int dstWidth = 800;
const int dstHeight = 600;

__device__ float samplePixel(const float *src, int x, int y) {
    float srcX = x * ((srcWidth - 1.0f) / (dstWidth - 1.0f));
    float srcY = y * ((srcHeight - 1.0f) / (dstHeight - 1.0f));
    int left = min((int)srcX, srcWidth - 2);
    int top = min((int)srcY, srcHeight - 2);
    float fracX = srcX - left;
    float fracY = srcY - top;
    const float *corner = src + top * srcWidth + left;
    float upper = corner[0] * (1.0f - fracX) + corner[1] * fracX;
    float lower = corner[srcWidth] * (1.0f - fracX) + corner[srcWidth + 1] * fracX;
    return upper * (1.0f - fracY) + lower * fracY;
}

__global__ void resizePerPixel(const float *src, float *dst) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= dstWidth || y >= dstHeight) {
        return;
    }
    dst[y * dstWidth + x] = samplePixel(src, x, y);
}

__global__ void resizePerRow(const float *src, float *dst) {
    int y = blockIdx.x * blockDim.x + threadIdx.x;
    if (y >= dstHeight) {
        return;
    }
    for (int x = 0; x < dstWidth; x++) {
        dst[y * dstWidth + x] = samplePixel(src, x, y);
    }
}

__global__ void resizePerColumn(const float *src, float *dst) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x >= dstWidth) {
        return;
    }
    for (int y = 0; y < dstHeight; y++) {
        dst[y * dstWidth + x] = samplePixel(src, x, y);
    }
}

int divUp(int a, int b) {
    return (a + b - 1) / b;
}

int main() {
    size_t srcBytes = srcWidth * srcHeight * sizeof(float);
    float *image = (float *)malloc(srcBytes);
    for (int y = 0; y < srcHeight; y++) {
        for (int x = 0; x < srcWidth; x++) {
            image[y * srcWidth + x] = ((x ^ y) & 255) / 255.0f;
        }
    }

    float *src, *dst;
    cudaMalloc(&src, srcBytes);
    cudaMalloc(&dst, dstWidth * dstHeight * sizeof(float));
    cudaMemcpy(src, image, srcBytes, cudaMemcpyHostToDevice);

    resizePerPixel<<<dim3(divUp(dstWidth, 16), divUp(dstHeight, 16)), dim3(16, 16)>>>(src, dst);
    resizePerPixel<<<dim3(divUp(dstWidth, 4), divUp(dstHeight, 4)), dim3(4, 4)>>>(src, dst);
    resizePerPixel<<<dim3(dstWidth, divUp(dstHeight, 128)), dim3(1, 128)>>>(src, dst);
    resizePerRow<<<divUp(dstHeight, 64), 64>>>(src, dst);
    resizePerColumn<<<divUp(dstWidth, 64), 64>>>(src, dst);

    free(image);
    return cudaDeviceSynchronize();
}
