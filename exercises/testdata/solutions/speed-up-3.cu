__global__ void addSquares(const float *points, const float *query, float *result, int count, int length) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int row = i / 32;
    if (row >= count) return;
    float sum = 0;
    for (int k = i % 32; k < length; k += 32) {
        float d = points[row * length + k] - query[k];
        sum += d * d;
    }
    for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(0xffffffff, sum, offset);
    if (i % 32 == 0) result[row] = sum;
}

// All three arrays are on the device. result does not start at 0.
void squaredDistances(const float *points, const float *query, float *result,
                      int count, int length) {
    addSquares<<<(count * 32 + 255) / 256, 256>>>(points, query, result, count, length);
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
