#include <cstdio>
#include <cstdlib>

void doubleAll(int *v, int n);

int main(int, char **argv) {
    int n = atoi(argv[1]), *v;
    cudaMallocManaged(&v, n * sizeof(int));
    FILE *file = fopen("numbers.txt", "r");
    for (int i = 0; i < n; i++) fscanf(file, "%d", &v[i]);
    doubleAll(v, n);
    cudaDeviceSynchronize();
    for (int i = 0; i < n; i++) printf("%d\n", v[i]);
}
