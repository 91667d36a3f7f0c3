#include <cstdio>

__global__ void scan(int *v, int n) {
  extern __shared__ int t[];
  int id = threadIdx.x, off = 1;
  t[2 * id] = v[2 * id];
  t[2 * id + 1] = v[2 * id + 1];
  for (int d = n >> 1; d > 0; d >>= 1) {
    __syncthreads();
    if (id < d)
      t[off * (2 * id + 2) - 1] += t[off * (2 * id + 1) - 1];
    off *= 2;
  }
  if (id == 0)
    t[n - 1] = 0;
  for (int d = 1; d < n; d *= 2) {
    off >>= 1;
    __syncthreads();
    if (id < d) {
      int a = off * (2 * id + 1) - 1, b = off * (2 * id + 2) - 1, x = t[a];
      t[a] = t[b];
      t[b] += x;
    }
  }
  __syncthreads();
  v[2 * id] = t[2 * id];
  v[2 * id + 1] = t[2 * id + 1];
}

int main(int argc, char *argv[]) {
  int n = argc > 1 ? atoi(argv[1]) : 128;
  int h[n];
  for (int i = 0; i < n; i++)
    h[i] = i % 5;
  int *d;
  cudaMalloc(&d, sizeof(h));
  cudaMemcpy(d, h, sizeof(h), cudaMemcpyHostToDevice);
  scan<<<1, n / 2, n * sizeof(int)>>>(d, n);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  for (int i = 0; i < n; i += 9)
    printf("%d%s", h[i], i + 9 < n ? ", " : "\n");
}
