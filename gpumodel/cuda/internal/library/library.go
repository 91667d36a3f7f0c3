// Package library is the built-in headers: the parts of the C and C++ libraries
// and of the CUDA runtime that a first course uses, written in the subset that
// the simulator runs. A function without a body is carried out in Go.
//
// All of it is visible to every program, in a scope around the program's own.
package library

import (
	"embed"
	"strings"
	"sync"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/preprocess"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

//go:embed headers
var headers embed.FS

// Load returns the library's tokens and macros, which must not be changed.
var Load = sync.OnceValues(func() ([]token.Token, preprocess.Macros) {
	read := func(name string, _ bool) (*token.File, error) {
		text, err := headers.ReadFile("headers/" + name)
		return &token.File{Name: name, Text: string(text), Library: true}, err
	}
	all, err := read("all.h", true)
	if err != nil {
		panic(err)
	}
	return preprocess.Run(all, nil, read)
})

// Sides says who may call a header's functions, which its name tells.
func Sides(header *token.File) (host, device bool) {
	return !strings.HasPrefix(header.Name, "device_"), !strings.HasPrefix(header.Name, "host_")
}

// Including one of these is harmless even where little of it is built in: what is
// missing is refused by name when it is used.
const known = ` assert ctype errno float inttypes iso646 limits locale malloc math memory signal stdarg stdbool stddef stdint stdio stdlib
 string strings time unistd fcntl getopt sys/time sys/types sys/stat sys/resource sys/timeb omp pthread
 algorithm array atomic bitset chrono complex deque exception fstream functional initializer_list iomanip ios iosfwd iostream istream iterator
 list map mutex new numeric optional ostream queue random ratio set sstream stack stdexcept string_view thread tuple type_traits typeinfo
 unordered_map unordered_set utility vector bits/stdc++
 cuda cuda_runtime cuda_runtime_api device_launch_parameters device_functions device_atomic_functions driver_types driver_functions
 vector_types vector_functions math_functions math_constants builtin_types host_defines cuda_profiler_api cuda_device_runtime_api
 sm_20_atomic_functions sm_60_atomic_functions cuda_fp16 cooperative_groups `

// Has reports whether a header of that name is built in.
func Has(header string) bool {
	name := strings.TrimSuffix(header, ".h")
	return strings.Contains(known, " "+name+" ") || strings.Contains(known, " "+name+"\n") ||
		name == header && strings.HasPrefix(name, "c") && Has(name[1:]+".h")
}

var lacking = []struct{ names, why string }{
	{"fopen fclose fread fwrite fgets fscanf fseek freopen open ifstream ofstream fstream popen socket",
		"a program here has no files or network; put the data in the program"},
	{"sscanf istringstream getopt", "read numbers from text with atoi, atof or strtol"},
	{"scanf cin getline gets", "a program here has no input; use constants or its arguments"},
	{"half half2 __half __half2 __float2half __half2float nv_bfloat16 __nv_bfloat16 wmma nvcuda", "it has no 16-bit floats or tensor cores; use float"},
	{"thrust cub cublasHandle_t curandState curandState_t curandGenerator_t cufftHandle", "it has none of NVIDIA's libraries"},
	{"texture tex1Dfetch tex1D tex2D cudaTextureObject_t cudaArray cudaArray_t cudaChannelFormatDesc surface", "it has no textures; read global memory"},
	{"cudaGraph_t cudaGraphExec_t", "it has no graphs; launch the kernels one by one"},
	{"asm __asm__ __asm", "it does not run PTX"},
	{"virtual dynamic_cast typeid", "it has no inheritance or run-time types"},
	{"omp_get_wtime omp_get_thread_num omp_set_num_threads pthread_t pthread_create", "host code runs on one thread"},
	{"va_list va_start", "only the library's functions take `...`"},
	{"map set unordered_map unordered_set list deque queue stack tuple function shared_ptr complex bitset",
		"of the standard containers it has vector, array, pair and string"},
}

// Lacks says why a well-known name is absent, or returns "".
func Lacks(name string) string {
	for _, group := range lacking {
		if strings.Contains(" "+group.names+" ", " "+name+" ") {
			return group.why
		}
	}
	return ""
}
