// Putting distinct keys in an open-addressed hash table with atomicCAS: linear probing in a roomy table, then
// linear probing, quadratic probing and double hashing in a table that ends up 92% full.
#include <cuda_runtime.h>
#include <stdint.h>
#include <stdlib.h>

#define EMPTY 0u

enum Probing { LINEAR, QUADRATIC, DOUBLE_HASH };

__device__ uint32_t scramble(uint32_t key) {
    key ^= key >> 16;
    key *= 0x85ebca6bu;
    key ^= key >> 13;
    key *= 0xc2b2ae35u;
    return key ^ (key >> 16);
}

// The capacity is a power of two, so each way of probing reaches every slot.
__global__ void insert_keys(const uint32_t *keys, int count, uint32_t *table, uint32_t capacity, Probing probing) {
    int tid = blockIdx.x * blockDim.x + threadIdx.x;
    if (tid >= count) {
        return;
    }
    uint32_t key = keys[tid];
    uint32_t hash = scramble(key);
    uint32_t slot = hash & (capacity - 1);
    uint32_t tries = 0;
    while (atomicCAS(&table[slot], EMPTY, key) != EMPTY) {
        tries++;
        switch (probing) {
        case LINEAR:
            slot += 1;
            break;
        case QUADRATIC:
            slot += tries;
            break;
        case DOUBLE_HASH:
            slot += (hash >> 18) | 1;
            break;
        }
        slot &= capacity - 1;
    }
}

static void fill_table(const uint32_t *keys, int count, uint32_t capacity, Probing probing) {
    uint32_t *table;
    cudaMalloc(&table, capacity * sizeof(uint32_t));
    cudaMemset(table, 0, capacity * sizeof(uint32_t));
    insert_keys<<<(count + 255) / 256, 256>>>(keys, count, table, capacity, probing);
    cudaFree(table);
}

int main() {
    const int count = 120000;
    uint32_t *host_keys = (uint32_t *)malloc(count * sizeof(uint32_t));
    for (int i = 0; i < count; i++) {
        host_keys[i] = 1000u + 7919u * i;
    }
    uint32_t *keys;
    cudaMalloc(&keys, count * sizeof(uint32_t));
    cudaMemcpy(keys, host_keys, count * sizeof(uint32_t), cudaMemcpyHostToDevice);
    free(host_keys);

    fill_table(keys, count, 1 << 19, LINEAR);
    fill_table(keys, count, 1 << 17, LINEAR);
    fill_table(keys, count, 1 << 17, QUADRATIC);
    fill_table(keys, count, 1 << 17, DOUBLE_HASH);
    return cudaDeviceSynchronize();
}
