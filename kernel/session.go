// Package kernel runs notebooks of Go cells: for Jupyter, as its kernel, and
// on their own. It also installs the kernel specs by which Jupyter finds it.
package kernel

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/kernel/bindings"
	"github.com/warpbook/warpbook/kernel/internal/capture"
	"github.com/warpbook/warpbook/kernel/internal/display"
	"github.com/warpbook/warpbook/kernel/interp"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// A session runs the cells of one notebook.
type session struct {
	interp  *interp.Interp
	capture *capture.Capture
	outbox  *outbox
	count   int
	// progress shows how far a cell's long launch has come. It may be nil.
	progress halt.Sink

	flushing sync.Mutex
}

// processMutex admits one session at a time, since standard output, the
// working folder and the interrupt all belong to the process.
var processMutex sync.Mutex

func newSession(progress halt.Sink) (*session, error) {
	processMutex.Lock()
	s := &session{outbox: &outbox{}, progress: progress}
	var err error
	if s.capture, err = capture.Start(s.outbox.stream("stdout"), s.outbox.stream("stderr")); err != nil {
		processMutex.Unlock()
		return nil, err
	}
	s.interp = interp.New(interp.Options{
		Packages: append(packagesShowing(progress), display.Package(func(data display.Data) { s.show(ipynb.DisplayData, data) })),
		Direct:   bindings.Direct(),
		Stdout:   s.capture.Stdout,
		Stderr:   s.capture.Stderr,
		Show:     s.showResults,
	})
	s.interp.Predeclare("display", "")
	s.interp.Predeclare("display", "Display")
	return s, nil
}

func (s *session) close() {
	s.capture.Stop()
	processMutex.Unlock()
}

// flush passes on all that has been printed.
func (s *session) flush() {
	s.flushing.Lock()
	defer s.flushing.Unlock()
	s.capture.Flush()
	s.outbox.flush()
}

func (s *session) showResults(values ...any) {
	if data, ok := display.Results(values); ok {
		s.show(ipynb.ExecuteResult, data)
	}
}

func (s *session) show(kind string, data display.Data) {
	s.flush()
	s.outbox.show(kind, data)
}

// execute runs a cell, and sends its outputs to emit. If the cell fails it
// returns the output that says why, which it has not sent.
func (s *session) execute(ctx context.Context, source string, emit func(ipynb.Output)) *ipynb.Output {
	s.outbox.open(s.count, emit)
	err := s.run(ctx, fmt.Sprintf("cell %d", s.count), strings.ReplaceAll(source, "\r\n", "\n"))
	s.flush()
	s.outbox.finish()
	if err == nil {
		return nil
	}
	failure := &interp.Error{Kind: "Error", Message: err.Error()}
	errors.As(err, &failure)
	return &ipynb.Output{Type: ipynb.Error, ErrorName: failure.Kind, ErrorValue: failure.Message, Traceback: failure.Report()}
}
