#include "check.h"

void squares(int *result, int n);

int main(int argc, char **argv) {
    int n = atoi(argv[1]);
    std::vector<int> result(n, -1), want(n);
    for (int i = 0; i < n; i++) want[i] = i * i;
    squares(result.data(), n);
    return differs("result", result.data(), want) || pass();
}
