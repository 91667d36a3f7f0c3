package cuda_test

import "testing"

var languageCorners = []struct{ name, source, want string }{
	{
		name: "an array of variable length",
		source: `
			int main() {
			  int n = 3, m = 4;
			  float a[n][m];
			  a[1][2] = 3;
			  printf("%g %zu %zu", ((float *)a)[6], sizeof a, sizeof a[0]);
			}`,
		want: "3 48 16",
	},
	{
		name: "designated initializers, and main with no type",
		source: `
			struct P { int x, y, z; };
			main() {
			  P p = {.x = 1, .z = 2};
			  printf("%d%d%d", p.x, p.y, p.z);
			}`,
		want: "102",
	},
	{
		name: "a nested namespace, and pow in a constant",
		source: `
			namespace a::b { const int n = pow(2, 3); }
			int v[a::b::n];
			int main() { printf("%zu", sizeof v); }`,
		want: "32",
	},
	{
		name: "an overload that is better in one argument and as good in the other",
		source: `
			int f(long, const int &) { return 1; }
			int f(int *, int &) { return 2; }
			int main() {
			  int i = 0;
			  printf("%d", f(0, i));
			}`,
		want: "2",
	},
	{
		name: "a fused multiply-add whose result is subnormal",
		source: `
			__global__ void k(float *v) { v[3 + threadIdx.x] = v[0] * v[1] + v[2]; }
			__global__ void lanes(float *v) { v[4 + threadIdx.x] = v[threadIdx.x / 2] * v[1] + v[2]; }
			int main() {
			  float *v;
			  cudaMallocManaged(&v, 6 * sizeof(float));
			  v[0] = ldexp(1 + ldexp(1., -23), -75);
			  v[1] = ldexp(1 - ldexp(1., -23), -75);
			  v[2] = ldexp(1., -127) + ldexp(1., -149);
			  k<<<1, 1>>>(v);
			  lanes<<<1, 2>>>(v);
			  cudaDeviceSynchronize();
			  printf("%x %x", *(unsigned *)&v[3], *(unsigned *)&v[5]);
			}`,
		want: "400001 400001",
	},
	{
		name: "a specialized function template",
		source: `
			template <class T> int f() { return std::is_same_v<T, int>; }
			template <> int f<char>() { return 7; }
			int main() { printf("%d%d%d", f<int>(), f<long>(), f<char>()); }`,
		want: "107",
	},
	{
		name: "new and delete in a kernel",
		source: `
			__global__ void k() {
			  int *p = new int[2];
			  p[1] = threadIdx.x;
			  printf("%d", p[1]);
			  delete[] p;
			}
			int main() {
			  k<<<1, 3>>>();
			  cudaDeviceSynchronize();
			}`,
		want: "012",
	},
	{
		name: "a lambda given to a kernel",
		source: `
			template <class F> __global__ void each(F f) { f(threadIdx.x); }
			int main() {
			  int *d, z = 7;
			  cudaMallocManaged(&d, 16);
			  each<<<1, 4>>>([=] __device__(int i) { d[i] = i * z; });
			  cudaDeviceSynchronize();
			  printf("%d", d[3]);
			}`,
		want: "21",
	},
	{
		name: "remainders by constants",
		source: `
			int main() {
			  for (int x : {INT_MAX, INT_MIN, -8, 13, 14})
			    printf("%d,%d ", x % 7, x % INT_MAX);
			}`,
		want: "1,0 -2,-1 -1,-8 6,13 0,14 ",
	},
	{
		name: "a variable of main that is also reached by a pointer",
		source: `
			int main() {
			  double x = 1, *p = &x;
			  *p += 1;
			  x *= 3;
			  printf("%g %g", x, *p);
			}`,
		want: "6 6",
	},
	{
		name: "several names in one using-declaration",
		source: `
			#include <iostream>
			using std::size_t, std::cout, std::endl;
			int main() { cout << sizeof(size_t) << endl; }`,
		want: "8\n",
	},
}

func TestLanguageCorners(t *testing.T) {
	for _, test := range languageCorners {
		t.Run(test.name, func(t *testing.T) {
			if result := run(t, test.source); result.Output != test.want || !result.OK() {
				t.Errorf("%s\ngot %v, want %q", test.source, result, test.want)
			}
		})
	}
}
