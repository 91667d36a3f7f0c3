#include "check.h"

void timesTable(int *table, int width, int height);

int main(int argc, char **argv) {
    int width = atoi(argv[1]), height = atoi(argv[2]);
    std::vector<int> table(width * height, -1), want(width * height);
    for (int i = 0; i < width * height; i++) want[i] = (i % width) * (i / width);
    timesTable(table.data(), width, height);
    return differs("table", table.data(), want) || pass();
}
