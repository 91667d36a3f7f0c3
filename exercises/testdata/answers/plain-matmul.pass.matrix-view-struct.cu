template <typename T>
struct View {
    T *data;
    int side;
    __device__ T &operator()(int row, int col) const {
        return data[row * side + col];
    }
};

__global__ void plainProduct(float *a, float *b, float *c, int n) {
    const View<float> left{a, n};
    const View<float> right{b, n};
    const View<float> result{c, n};
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    const int col = blockIdx.y * blockDim.y + threadIdx.y;
    if (max(row, col) >= n) return;
    double sum = 0;
    for (int k = n; k-- > 0;) {
        sum += static_cast<double>(left(row, k)) * right(k, col);
    }
    result(row, col) = static_cast<float>(sum);
}
