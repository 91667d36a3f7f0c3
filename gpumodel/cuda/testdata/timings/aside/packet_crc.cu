// The CRC-32 of each of many packets, a thread per packet: bit by bit, then with the lookup table in constant,
// global and shared memory. The shared-memory kernel also reads four bytes at a time.
#include <cuda_runtime.h>
#include <stdint.h>
#include <stdlib.h>

#define PACKETS 2048
#define PACKET_BYTES 256
#define POLY 0xEDB88320u

__constant__ uint32_t const_table[256];

__global__ void crc_bitwise(const uint8_t *data, uint32_t *out) {
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    uint32_t crc = 0xFFFFFFFFu;
    for (int i = 0; i < PACKET_BYTES; i++) {
        crc ^= data[p * PACKET_BYTES + i];
        for (int bit = 0; bit < 8; bit++)
            crc = (crc & 1) ? (crc >> 1) ^ POLY : crc >> 1;
    }
    out[p] = ~crc;
}

__global__ void crc_constant(const uint8_t *data, uint32_t *out) {
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    uint32_t crc = 0xFFFFFFFFu;
    for (int i = 0; i < PACKET_BYTES; i++)
        crc = const_table[(crc ^ data[p * PACKET_BYTES + i]) & 0xFF] ^ (crc >> 8);
    out[p] = ~crc;
}

__global__ void crc_global(const uint8_t *data, const uint32_t *table, uint32_t *out) {
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    uint32_t crc = 0xFFFFFFFFu;
    for (int i = 0; i < PACKET_BYTES; i++)
        crc = table[(crc ^ data[p * PACKET_BYTES + i]) & 0xFF] ^ (crc >> 8);
    out[p] = ~crc;
}

__global__ void crc_shared(const uint32_t *words, const uint32_t *table, uint32_t *out) {
    __shared__ uint32_t local_table[256];
    for (int i = threadIdx.x; i < 256; i += blockDim.x)
        local_table[i] = table[i];
    __syncthreads();

    int p = blockIdx.x * blockDim.x + threadIdx.x;
    uint32_t crc = 0xFFFFFFFFu;
    for (int i = 0; i < PACKET_BYTES / 4; i++) {
        crc ^= words[p * (PACKET_BYTES / 4) + i];
        for (int b = 0; b < 4; b++)
            crc = local_table[crc & 0xFF] ^ (crc >> 8);
    }
    out[p] = ~crc;
}

int main() {
    uint32_t table[256];
    for (int i = 0; i < 256; i++) {
        uint32_t crc = i;
        for (int bit = 0; bit < 8; bit++)
            crc = (crc & 1) ? (crc >> 1) ^ POLY : crc >> 1;
        table[i] = crc;
    }
    const int total = PACKETS * PACKET_BYTES;
    uint8_t *data = (uint8_t *)malloc(total);
    uint32_t seed = 2024;
    for (int i = 0; i < total; i++) {
        seed = seed * 1664525u + 1013904223u;
        data[i] = (uint8_t)(seed >> 24);
    }

    uint8_t *gpu_data;
    uint32_t *gpu_table, *gpu_out;
    cudaMalloc(&gpu_data, total);
    cudaMalloc(&gpu_table, sizeof(table));
    cudaMalloc(&gpu_out, PACKETS * sizeof(uint32_t));
    cudaMemcpy(gpu_data, data, total, cudaMemcpyHostToDevice);
    cudaMemcpy(gpu_table, table, sizeof(table), cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(const_table, table, sizeof(table));

    crc_bitwise<<<PACKETS / 128, 128>>>(gpu_data, gpu_out);
    crc_constant<<<PACKETS / 128, 128>>>(gpu_data, gpu_out);
    crc_global<<<PACKETS / 128, 128>>>(gpu_data, gpu_table, gpu_out);
    crc_shared<<<PACKETS / 128, 128>>>((const uint32_t *)gpu_data, gpu_table, gpu_out);

    free(data);
    return cudaDeviceSynchronize();
}
