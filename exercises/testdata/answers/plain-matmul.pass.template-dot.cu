template <typename T> __device__ __forceinline__ T dot(const T *p, const T *q, int n) {
    double sum = 0;
    for (const T *end = p + n; p != end; ++p, q += n) sum += (double)*p * *q;
    return static_cast<T>(sum);
}

__global__ void plainProduct(float *a, float *b, float *c, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (max(x, y) < n) c[y * n + x] = dot(a + y * n, b + x, n);
}
