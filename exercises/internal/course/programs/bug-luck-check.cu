#include "check.h"

int sumOf(const int *numbers, int n);

int main(int argc, char **argv) {
    int n = atoi(argv[1]);
    std::vector<int> numbers = someNumbers<int>(n, 1);
    int want = 0;
    for (int &number : numbers) {
        number = 2 * number + 5; // No element is 0, so none can be left out unseen.
        want += number;
    }
    int got = sumOf(numbers.data(), n);
    return got == want ? pass() : fail("wrong-output", "The sum is %d, and should be %d.", got, want);
}
