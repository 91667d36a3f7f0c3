#include <cmath>
#include <cstdio>

__global__ void softmax(const float *in, float *out, int n) {
  float m = -INFINITY, s = 0;
  for (int i = 0; i < n; i++)
    m = max(m, in[i]);
  for (int i = 0; i < n; i++)
    s += expf(in[i] - m);
  float4 v = reinterpret_cast<const float4 *>(in)[threadIdx.x];
  v.x = expf(v.x - m) / s;
  v.y = tanhf(v.y);
  v.z = 1 / (1 + exp(-v.z));
  v.w = pow(v.w, 2) + log(2.0 + v.w);
  reinterpret_cast<float4 *>(out)[threadIdx.x] = v;
}

int main() {
  float *x = new float[16], *d;
  for (int i = 0; i < 16; i++)
    x[i] = std::sin(i) * std::cos(M_PI * i / 7);
  cudaMalloc(&d, 128);
  cudaMemcpy(d, x, 64, cudaMemcpyHostToDevice);
  softmax<<<1, 4>>>(d, d + 16, 16);
  cudaMemcpy(x, d + 16, 64, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 16; i++)
    std::printf("%f\n", x[i]);
  delete[] x;
}
