package capture

// Under js/wasm, Go works on files by calling the methods of the JavaScript
// object fs. Node supplies that object, and in a browser Go's wasm_exec.js makes
// one that has no files. On either, a stream makes a file of its own by stepping
// in front of two methods: open gives out a descriptor that no real file has,
// and write sends the bytes for that descriptor to the stream's writer.
//
// Both methods are asynchronous. Their last argument is a callback, which takes
// an error and the result.

import (
	"io"
	"os"
	"sync/atomic"
	"syscall/js"
)

// firstDescriptor is far above any that a system gives out.
const firstDescriptor = 1 << 30

var streamsOpened atomic.Int32

// A stream is a file whose content goes to a writer.
type stream struct {
	file         *os.File
	to           io.Writer
	restoreWrite func()
}

func openStream(to io.Writer) (*stream, error) {
	const name = "/dev/notebook"
	descriptor := firstDescriptor + streamsOpened.Add(1)

	restoreOpen := intercept("open", name, func([]js.Value) any { return descriptor })
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	restoreOpen()
	if err != nil {
		return nil, err
	}

	// Go always writes the whole of the buffer, which is the second argument.
	restoreWrite := intercept("write", descriptor, func(args []js.Value) any {
		text := make([]byte, args[1].Length())
		js.CopyBytesToGo(text, args[1])
		_, _ = to.Write(text)
		return len(text)
	})
	return &stream{file: file, to: to, restoreWrite: restoreWrite}, nil
}

// writer spares the trip through JavaScript. Text keeps its order all the same,
// because a write to the file returns only once it has been passed on.
func (s *stream) writer() io.Writer { return s.to }

// flush has nothing to wait for.
func (*stream) flush() {}

func (s *stream) close() {
	_ = s.file.Close() // fs does not know the descriptor, and says so
	s.restoreWrite()
}

// intercept has answer give the result of each call of a method of fs whose first
// argument is target. Other calls go on to the method that was there.
func intercept(method string, target any, answer func(args []js.Value) any) (restore func()) {
	fs := js.Global().Get("fs")
	original := fs.Get(method)
	replacement := js.FuncOf(func(this js.Value, args []js.Value) any {
		if !args[0].Equal(js.ValueOf(target)) {
			return original.Call("apply", this, arrayOf(args))
		}
		callback := args[len(args)-1]
		// The answer may wait for a lock, and waiting here would stop JavaScript's event loop.
		go func() { callback.Invoke(nil, answer(args)) }()
		return nil
	})
	fs.Set(method, replacement)
	return func() {
		fs.Set(method, original)
		replacement.Release()
	}
}

func arrayOf(values []js.Value) []any {
	array := make([]any, len(values))
	for i, value := range values {
		array[i] = value
	}
	return array
}
