#include <iostream>

using namespace std;

__global__ void twice(float *p, size_t pitch, int w, int h) {
  int x = threadIdx.x, y = threadIdx.y;
  if (x < w && y < h) {
    float *row = (float *)((char *)p + y * pitch);
    row[x] *= 2.5;
  }
}

int main() {
  float a[3][5];
  for (int i = 0; i < 15; i++)
    a[i / 5][i % 5] = i / 3.0f;
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, 5 * sizeof(float), 3);
  cudaMemcpy2D(d, pitch, a, 20, 20, 3, cudaMemcpyHostToDevice);
  twice<<<1, dim3(8, 4)>>>(d, pitch, 5, 3);
  cudaMemcpy2D(a, 20, d, pitch, 20, 3, cudaMemcpyDeviceToHost);
  cout << "pitch " << pitch << " aligned " << boolalpha << ((size_t)d % 256 == 0) << endl;
  for (auto &row : a) {
    for (float v : row)
      cout << v << "\t";
    cout << endl;
  }
}
