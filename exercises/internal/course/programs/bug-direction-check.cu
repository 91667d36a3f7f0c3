#include "check.h"

void addOneToAll(int *numbers, int n);

int main(int argc, char **argv) {
    int n = atoi(argv[1]);
    std::vector<int> numbers = someNumbers<int>(n, 1), want = numbers;
    for (int &number : want) number++;
    addOneToAll(numbers.data(), n);
    return differs("numbers", numbers.data(), want) || pass();
}
