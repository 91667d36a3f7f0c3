const int THREADS = 2097152;
const int BLOCK = 256;

__global__ void reduce(const float *a, float *out) {
  __shared__ float s[BLOCK];
  int t = threadIdx.x;
  s[t] = a[blockIdx.x * BLOCK + t];
  __syncthreads();
  for (int step = BLOCK / 2; step > 0; step /= 2) {
    if (t < step)
      s[t] += s[t + step];
    __syncthreads();
  }
  if (t == 0)
    out[blockIdx.x] = s[0];
}

int main() {
  float *a, *out;
  cudaMallocManaged(&a, THREADS * 4);
  cudaMallocManaged(&out, THREADS / BLOCK * 4);
  for (int i = 0; i < THREADS; i++)
    a[i] = i % 4;
  reduce<<<THREADS / BLOCK, BLOCK>>>(a, out);
  cudaDeviceSynchronize();
  printf("%g", out[THREADS / BLOCK - 1]);
}
