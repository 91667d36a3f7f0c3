const int THREADS = 4194304;

__global__ void add(const float *a, const float *b, float *c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    c[i] = a[i] + b[i];
}

int main() {
  size_t bytes = THREADS * sizeof(float);
  float *a = (float *)malloc(bytes), *b = (float *)malloc(bytes), *da, *db, *dc;
  for (int i = 0; i < THREADS; i++) {
    a[i] = i % 10;
    b[i] = 2;
  }
  cudaMalloc(&da, bytes);
  cudaMalloc(&db, bytes);
  cudaMalloc(&dc, bytes);
  cudaMemcpy(da, a, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(db, b, bytes, cudaMemcpyHostToDevice);
  add<<<THREADS / 256, 256>>>(da, db, dc, THREADS);
  cudaMemcpy(a, dc, bytes, cudaMemcpyDeviceToHost);
  printf("%g", a[THREADS - 1]);
}
