// The edit distance from one query to every word of a list. The working row is kept in global memory (in two
// layouts), in a local array or in shared memory.
#include <cuda_runtime.h>
#include <stdlib.h>

#define WORDS 2048
#define MAX_LEN 24
#define BLOCK 64

// Entry j of the working row is row[j * stride].
__device__ int editDistance(const char *word, int wordLen, const char *query, int queryLen, int *row, int stride)
{
    for (int j = 0; j <= queryLen; j++)
    {
        row[j * stride] = j;
    }
    for (int i = 1; i <= wordLen; i++)
    {
        char letter = word[i - 1];
        int diagonal = row[0];
        int left = i;
        row[0] = i;
        for (int j = 1; j <= queryLen; j++)
        {
            int above = row[j * stride];
            int cost = (letter == query[j - 1]) ? 0 : 1;
            left = min(min(above, left) + 1, diagonal + cost);
            row[j * stride] = left;
            diagonal = above;
        }
    }
    return row[queryLen * stride];
}

__global__ void rowInGlobal(const char *words, const int *lengths, const char *query, int queryLen, int *scratch,
                            int wordStride, int entryStride, int *result)
{
    int w = blockIdx.x * blockDim.x + threadIdx.x;
    result[w] = editDistance(words + w * MAX_LEN, lengths[w], query, queryLen, scratch + w * wordStride, entryStride);
}

__global__ void rowInLocal(const char *words, const int *lengths, const char *query, int queryLen, int *result)
{
    int row[MAX_LEN + 1];
    int w = blockIdx.x * blockDim.x + threadIdx.x;
    result[w] = editDistance(words + w * MAX_LEN, lengths[w], query, queryLen, row, 1);
}

__global__ void rowInShared(const char *words, const int *lengths, const char *query, int queryLen, int *result)
{
    __shared__ int rows[(MAX_LEN + 1) * BLOCK];
    __shared__ char sharedQuery[MAX_LEN];
    if (threadIdx.x < queryLen)
    {
        sharedQuery[threadIdx.x] = query[threadIdx.x];
    }
    __syncthreads();
    int w = blockIdx.x * blockDim.x + threadIdx.x;
    result[w] = editDistance(words + w * MAX_LEN, lengths[w], sharedQuery, queryLen, rows + threadIdx.x, BLOCK);
}

int main()
{
    const char query[] = "internationalisation";
    const int queryLen = 20;
    char *words = (char *)malloc(WORDS * MAX_LEN);
    int *lengths = (int *)malloc(WORDS * sizeof(int));
    unsigned int seed = 31;
    for (int w = 0; w < WORDS; w++)
    {
        for (int i = 0; i < MAX_LEN; i++)
        {
            seed = seed * 69069u + 1u;
            words[w * MAX_LEN + i] = (char)('a' + (seed >> 20) % 26);
        }
        lengths[w] = 6 + (seed >> 12) % (MAX_LEN - 5);
    }

    char *dWords, *dQuery;
    int *dLengths, *dScratch, *dResult;
    cudaMalloc(&dWords, WORDS * MAX_LEN);
    cudaMalloc(&dQuery, queryLen);
    cudaMalloc(&dLengths, WORDS * sizeof(int));
    cudaMalloc(&dScratch, WORDS * (MAX_LEN + 1) * sizeof(int));
    cudaMalloc(&dResult, WORDS * sizeof(int));
    cudaMemcpy(dWords, words, WORDS * MAX_LEN, cudaMemcpyHostToDevice);
    cudaMemcpy(dQuery, query, queryLen, cudaMemcpyHostToDevice);
    cudaMemcpy(dLengths, lengths, WORDS * sizeof(int), cudaMemcpyHostToDevice);

    rowInGlobal<<<WORDS / BLOCK, BLOCK>>>(dWords, dLengths, dQuery, queryLen, dScratch, MAX_LEN + 1, 1, dResult);
    rowInGlobal<<<WORDS / BLOCK, BLOCK>>>(dWords, dLengths, dQuery, queryLen, dScratch, 1, WORDS, dResult);
    rowInLocal<<<WORDS / BLOCK, BLOCK>>>(dWords, dLengths, dQuery, queryLen, dResult);
    rowInShared<<<WORDS / BLOCK, BLOCK>>>(dWords, dLengths, dQuery, queryLen, dResult);

    free(words);
    free(lengths);
    return cudaDeviceSynchronize();
}
