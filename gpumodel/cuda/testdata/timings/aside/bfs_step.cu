// One level of a breadth-first search in a graph with a few hubs: a thread to a vertex, a warp to a vertex,
// and a thread to an edge.
#include <cuda_runtime.h>
#include <stdlib.h>

const int VERTICES = 1 << 16;
const int MOST_EDGES = 1 << 20;
const int UNSEEN = -1;

__global__ void threadPerVertex(const int *first, const int *to, const int *level, int *reached, int current) {
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (level[v] != current) {
        return;
    }
    for (int e = first[v]; e < first[v + 1]; e++) {
        int w = to[e];
        if (level[w] == UNSEEN) {
            atomicExch(&reached[w], 1);
        }
    }
}

__global__ void warpPerVertex(const int *first, const int *to, const int *level, int *reached, int current) {
    int v = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x % 32;
    if (level[v] != current) {
        return;
    }
    for (int e = first[v] + lane; e < first[v + 1]; e += 32) {
        int w = to[e];
        if (level[w] == UNSEEN) {
            atomicExch(&reached[w], 1);
        }
    }
}

__global__ void threadPerEdge(const int *from, const int *to, int edges, const int *level, int *reached, int current) {
    int e = blockIdx.x * blockDim.x + threadIdx.x;
    if (e < edges && level[from[e]] == current) {
        int w = to[e];
        if (level[w] == UNSEEN) {
            atomicExch(&reached[w], 1);
        }
    }
}

int *toDevice(int *host, int count) {
    int *device;
    cudaMalloc(&device, count * sizeof(int));
    cudaMemcpy(device, host, count * sizeof(int), cudaMemcpyHostToDevice);
    return device;
}

int main() {
    int *hostFirst = (int *)malloc((VERTICES + 1) * sizeof(int));
    int *hostLevel = (int *)malloc(VERTICES * sizeof(int));
    int *hostFrom = (int *)malloc(MOST_EDGES * sizeof(int));
    int *hostTo = (int *)malloc(MOST_EDGES * sizeof(int));
    unsigned seed = 5;
    int edges = 0;
    for (int v = 0; v < VERTICES; v++) {
        seed = seed * 1664525u + 1013904223u;
        // A quarter of the vertices are on the frontier, and a quarter are behind it.
        int quarter = seed >> 30;
        hostLevel[v] = quarter < 2 ? quarter + 2 : UNSEEN;
        int degree = v % 1000 == 0 ? 600 : 4 + (seed >> 16) % 11;
        hostFirst[v] = edges;
        for (int k = 0; k < degree; k++) {
            seed = seed * 1664525u + 1013904223u;
            hostFrom[edges] = v;
            hostTo[edges] = (seed >> 12) % VERTICES;
            edges++;
        }
    }
    hostFirst[VERTICES] = edges;
    int *first = toDevice(hostFirst, VERTICES + 1);
    int *level = toDevice(hostLevel, VERTICES);
    int *from = toDevice(hostFrom, edges);
    int *to = toDevice(hostTo, edges);
    free(hostFirst);
    free(hostLevel);
    free(hostFrom);
    free(hostTo);
    int *reached;
    cudaMalloc(&reached, VERTICES * sizeof(int));
    cudaMemset(reached, 0, VERTICES * sizeof(int));

    threadPerVertex<<<VERTICES / 256, 256>>>(first, to, level, reached, 3);
    warpPerVertex<<<VERTICES / 8, 256>>>(first, to, level, reached, 3);
    threadPerEdge<<<(edges + 255) / 256, 256>>>(from, to, edges, level, reached, 3);
    return cudaDeviceSynchronize();
}
