package session

import (
	"context"
	"io"
	"sync"
	"sync/atomic"

	"github.com/warpbook/warpbook/internal/halt"
)

// An Asker is a [Responder] whose front end can ask its user for input.
type Asker interface {
	// Ask returns a line that the user types, without its end.
	Ask(ctx context.Context) (string, error)
}

const noKeyboardNote = "The program read its standard input, and found it empty, since nobody can type here. " +
	"Give it input as in `!echo 5 | ./add` or `!./add < input.txt`."

// endOfInput is what a console sends for Ctrl+D. It can also be typed as ^D, since a browser keeps that key for itself.
const endOfInput = "\x04"

// A keyboard is the front end's user, as the standard input of CUDA programs and of Go cells.
type keyboard struct {
	asker Asker      // nil unless the running cell's front end can ask
	turn  sync.Mutex // held while a question is open
	// ofGoCell is the input of the Go cell that is running, or nil.
	ofGoCell atomic.Pointer[typedInput]
	// processInput is what Go cells read when nobody can be asked, such as a pipe into "warpbook run".
	processInput io.Reader
}

// open returns the input of one run. It calls flush before each question, so that the program's prompt is seen.
func (k *keyboard) open(flush func()) *typedInput {
	// An interrupt must not end the question, or the program would go on as if its input had ended. The simulator
	// stops waiting by itself, and then the input is closed.
	ctx, cancel := context.WithCancel(context.Background())
	input := &typedInput{close: cancel}
	if asker := k.asker; asker != nil {
		input.ask = func() (string, error) {
			k.turn.Lock()
			defer k.turn.Unlock()
			flush()
			return asker.Ask(ctx)
		}
	}
	return input
}

// Read is the standard input of Go cells. A reader that one cell has made still works in the next.
func (k *keyboard) Read(buffer []byte) (int, error) {
	input := k.ofGoCell.Load()
	if input == nil {
		return k.processInput.Read(buffer)
	}
	n, err := input.Read(buffer)
	if input.wasInterrupted() {
		panic(halt.Interrupted) // and not an end of input, after which the cell would go on
	}
	return n, err
}

// lendToGo makes the user the input of a Go cell, if the front end can ask, until done is called.
func (k *keyboard) lendToGo(ctx context.Context, flush func()) (done func()) {
	if k.asker == nil {
		return func() {}
	}
	input := k.open(flush)
	input.wasInterrupted = func() bool { return ctx.Err() != nil }
	stopWatching := context.AfterFunc(ctx, input.close)
	k.ofGoCell.Store(input)
	return func() {
		k.ofGoCell.Store(nil)
		stopWatching()
		input.close()
	}
}

// typedInput asks for a line whenever a program has read all of the last.
type typedInput struct {
	ask    func() (string, error) // nil if nobody can be asked
	close  func()                 // withdraws an open question
	unread []byte
	missed atomic.Bool

	wasInterrupted func() bool // for a Go cell
}

func (t *typedInput) Read(buffer []byte) (int, error) {
	if t.ask == nil {
		t.missed.Store(true)
		return 0, io.EOF
	}
	if len(t.unread) == 0 {
		line, err := t.ask()
		if err != nil || line == endOfInput || line == "^D" {
			return 0, io.EOF
		}
		t.unread = []byte(line + "\n")
	}
	n := copy(buffer, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}

// wasMissed reports whether the program wanted input that nobody could type.
func (t *typedInput) wasMissed() bool { return t.missed.Load() }
