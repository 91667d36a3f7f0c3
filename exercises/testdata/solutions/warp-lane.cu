__device__ void warpAndLane(int &warp, int &lane) {
    int id = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    warp = id / warpSize;
    lane = id % warpSize;
}
