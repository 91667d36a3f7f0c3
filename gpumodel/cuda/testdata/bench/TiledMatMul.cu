const int THREADS = 262144;
const int TILE = 16, SIDE = 512, K = 32;

__global__ void matmul(const float *a, const float *b, float *c, int w, int depth) {
  __shared__ float sa[TILE][TILE], sb[TILE][TILE];
  int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
  float acc = 0;
  for (int p = 0; p < depth / TILE; p++) {
    sa[ty][tx] = a[row * depth + p * TILE + tx];
    sb[ty][tx] = b[(p * TILE + ty) * w + col];
    __syncthreads();
    for (int k = 0; k < TILE; k++)
      acc += sa[ty][k] * sb[k][tx];
    __syncthreads();
  }
  c[row * w + col] = acc;
}

int main() {
  float *a, *b, *c;
  cudaMallocManaged(&a, SIDE * K * 4);
  cudaMallocManaged(&b, SIDE * K * 4);
  cudaMallocManaged(&c, THREADS * 4);
  for (int i = 0; i < SIDE * K; i++) {
    a[i] = i % 2;
    b[i] = 3;
  }
  matmul<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE)>>>(a, b, c, SIDE, K);
  cudaDeviceSynchronize();
  printf("%g", c[THREADS - 1]);
}
