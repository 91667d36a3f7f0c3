template <typename T>
struct Strided {
    const T *first;
    int step;
    __device__ T operator[](int k) const {
        return first[k * step];
    }
};

__global__ void plainProduct(float *a, float *b, float *c, int n) {
    const auto row = blockIdx.y * blockDim.y + threadIdx.y;
    const auto col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n || col >= n) return;
    Strided<float> left{a + row * n, 1};
    Strided<float> right{b + col, n};
    double sum = 0;
    for (int k = n; k-- > 0;) {
        sum += static_cast<double>(left[k]) * right[k];
    }
    c[row * n + col] = static_cast<float>(sum);
}
