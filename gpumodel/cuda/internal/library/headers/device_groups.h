// Cooperative groups: a block, and tiles of a warp. They have no built-in of their own, and are written on top of
// the barriers in device_sync.h and the shuffles and votes in device_warp.h.

namespace cooperative_groups {

struct thread_block {
  void sync() const { __syncthreads(); }
  unsigned thread_rank() const { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
  unsigned size() const { return blockDim.x * blockDim.y * blockDim.z; }
  unsigned num_threads() const { return size(); }
  dim3 group_index() const { return blockIdx; }
  dim3 thread_index() const { return threadIdx; }
  dim3 group_dim() const { return blockDim; }
};

// A tile is Size neighbouring lanes of one warp.
template <unsigned Size>
struct thread_block_tile {
  unsigned rank_in_block;

  // Where the tile lies in its warp.
  unsigned first_lane() const { return rank_in_block % 32 / Size * Size; }
  unsigned mask() const { return 0xffffffffu >> (32 - Size) << first_lane(); }

  void sync() const { __syncwarp(mask()); }
  unsigned thread_rank() const { return rank_in_block % Size; }
  unsigned meta_group_rank() const { return rank_in_block / Size; }
  unsigned meta_group_size() const { return (thread_block().size() + Size - 1) / Size; }
  static constexpr unsigned size() { return Size; }

  template <class T>
  T shfl(T value, int lane) const {
    return __shfl_sync(mask(), value, lane, Size);
  }

  template <class T>
  T shfl_up(T value, int delta) const {
    return __shfl_up_sync(mask(), value, delta, Size);
  }

  template <class T>
  T shfl_down(T value, int delta) const {
    return __shfl_down_sync(mask(), value, delta, Size);
  }

  template <class T>
  T shfl_xor(T value, int lane_mask) const {
    return __shfl_xor_sync(mask(), value, lane_mask, Size);
  }

  unsigned ballot(int vote) const { return __ballot_sync(mask(), vote) >> first_lane(); }
  int any(int vote) const { return __any_sync(mask(), vote); }
  int all(int vote) const { return __all_sync(mask(), vote); }
};

thread_block this_thread_block() { return {}; }

template <unsigned Size>
thread_block_tile<Size> tiled_partition(const thread_block &block) {
  return {block.thread_rank()};
}

template <class Group>
void sync(const Group &group) {
  group.sync();
}

}  // namespace cooperative_groups
