#include <stdio.h>
#include <string.h>
#include <ctype.h>

typedef char (*Op)(char, int);

__device__ char rot(char c, int k) {
  switch (c) {
    case ' ':
    case ',':
      return c;
    default:
      break;
  }
  return 'A' + (c - 'A' + k) % 26;
}

__device__ char keep(char c, int) { return c; }

__global__ void code(char *s, int k, unsigned long long *sum) {
  Op op = threadIdx.x % 4 ? rot : keep;
  char &c = s[threadIdx.x];
  c = op(c, k);
  atomicAdd(sum, (unsigned long long)c << 32);
}

int main() {
  char text[] = "many lanes, one warp", line[80];
  size_t n = strlen(text);
  for (char *p = text; *p; ++p)
    *p = toupper(*p);
  char *d;
  unsigned long long *sum, h;
  cudaMalloc(&d, n + 1);
  cudaMalloc(&sum, 8);
  cudaMemset(sum, 0, 8);
  cudaMemcpy(d, text, n + 1, cudaMemcpyHostToDevice);
  code<<<1, n>>>(d, 13, sum);
  cudaMemcpy(text, d, n, cudaMemcpyDeviceToHost);
  cudaMemcpy(&h, sum, 8, cudaMemcpyDeviceToHost);
  snprintf(line, sizeof line, "[%-24s] %#llx %+05d", text, h, (int)n);
  puts(line);
  printf("%d %d\n", rand() % 100, rand() % 100);
}
