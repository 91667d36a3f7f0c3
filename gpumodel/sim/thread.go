package sim

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// Thread is one thread of a running kernel. It is valid until the kernel returns.
type Thread struct {
	gpumodel.Thread
	// An interpreter counts a kernel's steps against the run that its Thread belongs to.
	runHandle
	worker *worker
}

// SyncThreads waits until every thread of the block has reached this call, like
// __syncthreads. What they wrote before it, they can all read after it.
func (t *Thread) SyncThreads() { t.running().park() }

// At says that the very next access or barrier comes from site, so that findings
// can name its line. An interpreter calls it after evaluating that call's
// arguments; a kernel has no need to.
func (t *Thread) At(site *Site) *Thread {
	t.running().scheduler.run.Site = site
	return t
}

func (t *Thread) running() *worker {
	if t.worker == nil || t.worker.scheduler.current != t.worker {
		panic(errors.New("this Thread is not the one that is running; use the t that Launch passes to the kernel"))
	}
	return t.worker
}

// sharedArray returns the launch's array of that name, which wrap makes on first use.
func sharedArray[B Buffer, T element](t *Thread, name string, n int, wrap func(buffer[T]) B) B {
	s := t.running().scheduler
	for _, declared := range s.shared {
		if declared.name != name {
			continue
		}
		array, sameType := declared.array.(B)
		if !sameType || declared.length != n {
			panic(fmt.Errorf("the shared array %s was first declared with %d elements, and now with another size or type; every thread must ask for the same", name, declared.length))
		}
		return array
	}
	s.reserveShared(name, min(max(n, 0), 1<<40)*int(unsafe.Sizeof(T(0))))
	array := wrap(newBuffer[T](s.gpu, name, engine.Shared, n))
	s.shared = append(s.shared, sharedDeclaration{name, n, array})
	return array
}

type sharedDeclaration struct {
	name   string
	length int
	array  Buffer
}

// maxSharedArrays stops a kernel that makes up a name for each thread.
const maxSharedArrays = 64

// reserveShared checks the launch again, now that more of its needs are known.
func (s *scheduler) reserveShared(name string, bytes int) {
	if len(s.shared) == maxSharedArrays {
		panic(fmt.Errorf("a kernel can have %d shared arrays; the threads of a block share one by asking for the same name", maxSharedArrays))
	}
	s.sharedBytes += bytes
	launch := s.run.Launch.WithSharedMem(max(s.sharedBytes, s.run.Launch.SharedMem))
	if err := s.run.Device.Check(launch).Err(); err != nil {
		panic(engine.Abort(fmt.Sprintf("The shared array %s does not fit.\n%v", name, err)))
	}
}
