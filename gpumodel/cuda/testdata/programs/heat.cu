#include <iostream>
#include <iomanip>
#include <cmath>
#include <array>
#include <algorithm>

#define gpuErrchk(ans) \
  { gpuAssert((ans), __FILE__, __LINE__); }

inline void gpuAssert(cudaError_t code, const char *file, int line, bool abort = true) {
  if (code != cudaSuccess) {
    std::cerr << cudaGetErrorString(code) << file << line;
    if (abort)
      exit(code);
  }
}

using real = double;

__global__ void jacobi(const real *u, real *v, int n, real r) {
  const auto i = threadIdx.x + blockIdx.x * blockDim.x;
  if (i == 0 or i >= n - 1)
    return;
  v[i] = u[i] + r * (u[i - 1] - 2 * u[i] + u[i + 1]);
}

int main() {
  std::array<real, 40> h;
  h.fill(0);
  h[20] = 100;
  real *u, *v;
  gpuErrchk(cudaMalloc(&u, sizeof h));
  gpuErrchk(cudaMalloc(&v, sizeof h));
  for (real *p : {u, v})
    gpuErrchk(cudaMemcpy(p, h.data(), sizeof h, cudaMemcpyHostToDevice));
  for (int t = 0; t < 100; t++) {
    jacobi<<<2, 32>>>(u, v, h.size(), 0.23);
    std::swap(u, v);
  }
  gpuErrchk(cudaPeekAtLastError());
  cudaMemcpy(h.data(), u, sizeof h, cudaMemcpyDeviceToHost);
  for (int i = 1; i < 40; i += 6)
    std::cout << std::left << std::setfill('.') << std::setw(4) << i << std::scientific << std::setprecision(16) << h[i]
              << std::defaultfloat << std::setprecision(6) << " " << std::max(std::abs(h[i]), 1e-1) << std::endl;
}
