// Mistake: no-overlap
void makeLeft(cudaStream_t stream);
void makeRight(cudaStream_t stream);
void combine(cudaStream_t stream);

void bothThenCombine(cudaStream_t first, cudaStream_t second) {
    makeLeft(first);
    makeRight(first);
    combine(first);
}
