#include <algorithm>
#include <cassert>
#include <iostream>
#include <numeric>
#include <vector>

using std::vector;
using std::cout;

__global__ void mul(const int *__restrict a, const int *b, int *c, int N) {
  int r = blockIdx.y * blockDim.y + threadIdx.y, q = blockIdx.x * blockDim.x + threadIdx.x;
  c[r * N + q] = 0;
  for (int k = 0; k < N; k++)
    c[r * N + q] += a[r * N + k] * b[k * N + q];
}

void verify(vector<int> &a, vector<int> &b, vector<int> &c, int N) {
  int t = 0;
  for (int k = 0; k < N; k++)
    t += a[k] * b[k * N];
  assert(t == c[0]);
}

int main() {
  constexpr int N = 1 << 5;
  size_t bytes = N * N * sizeof(int);
  int top = 100;
  vector<int> a(N * N), b, c(N * N, -1);
  std::generate(a.begin(), a.end(), [&]() { return rand() % top; });
  b.reserve(N * N);
  for (int i = 0; i < N * N; i++)
    b.push_back(rand() % 100);
  int *da, *db, *dc;
  cudaMalloc(&da, bytes);
  cudaMalloc(&db, bytes);
  cudaMalloc(&dc, bytes);
  cudaMemcpy(da, a.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(db, &b[0], bytes, cudaMemcpyHostToDevice);
  mul<<<dim3(2, 2), dim3(16, 16)>>>(da, db, dc, N);
  cudaMemcpy(c.data(), dc, bytes, cudaMemcpyDeviceToHost);
  verify(a, b, c, N);
  std::sort(c.begin(), c.end(), [](int x, int y) { return x > y; });
  cout << std::accumulate(begin(c), end(c), 0LL) << " " << c.front() << " " << *std::min_element(c.begin(), c.end())
       << "\n";
}
