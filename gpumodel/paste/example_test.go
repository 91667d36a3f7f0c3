package paste_test

import (
	"fmt"

	"github.com/warpbook/warpbook/gpumodel/paste"
)

func ExampleDeviceQuery() {
	cards, _ := paste.DeviceQuery(`Device 0: "Tesla T4"
  CUDA Capability Major/Minor version number:    7.5
  (040) Multiprocessors, (064) CUDA Cores/MP:    2560 CUDA Cores`)
	fmt.Println(cards[0].Name, cards[0].SMs, cards[0].MaxThreadsPerSM)
	// Output: Tesla T4 40 1024
}

func ExamplePtxas() {
	kernels, _ := paste.Ptxas(`ptxas info    : Compiling entry function '_Z5scalePfi' for 'sm_86'
ptxas info    : Used 38 registers, 2048 bytes smem, 388 bytes cmem[0]`)
	fmt.Println(kernels[0])
	// Output: scale for sm_86 uses 38 registers a thread and 2048 bytes of static shared memory.
}
