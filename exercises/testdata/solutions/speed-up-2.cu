__global__ void subtract(const float *points, const float *query, float *diff,
                         int count, int length) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count * length)
        diff[i] = points[i] - query[i % length];
}

__global__ void addSquares(const float *diff, float *result,
                           int count, int length) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int row = i / 32;
    if (row >= count) return;
    float sum = 0;
    for (int k = i % 32; k < length; k += 32) {
        float d = diff[row * length + k];
        sum += d * d;
    }
    for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(0xffffffff, sum, offset);
    if (i % 32 == 0) result[row] = sum;
}

// All three arrays are on the device. result does not start at 0.
void squaredDistances(const float *points, const float *query, float *result,
                      int count, int length) {
    float *diff;
    cudaMalloc(&diff, count * length * sizeof(float));
    subtract<<<(count * length + 255) / 256, 256>>>(points, query, diff, count, length);
    addSquares<<<(count * 32 + 255) / 256, 256>>>(diff, result, count, length);
    cudaFree(diff);
}

int main() {
    const int count = 1024, length = 1024;
    float *points, *query, *result;
    cudaMalloc(&points, count * length * sizeof(float));
    cudaMalloc(&query, length * sizeof(float));
    cudaMalloc(&result, count * sizeof(float));
    cudaMemset(points, 0, count * length * sizeof(float));
    cudaMemset(query, 0, length * sizeof(float));
    squaredDistances(points, query, result, count, length);
}
