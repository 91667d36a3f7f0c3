// Barriers, fences and clocks for device code. Package warp carries out the functions without a body.

void __syncthreads();
void __syncwarp(unsigned mask = 0xffffffff);

// These are barriers that also take a vote of the whole block.
int __syncthreads_count(int vote);
int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }

// The simulator does not tell the scopes of fences apart.
void __threadfence();
void __threadfence_block() { __threadfence(); }
void __threadfence_system() { __threadfence(); }

void __trap();
void __nanosleep(unsigned nanoseconds) {}
long long clock64();
