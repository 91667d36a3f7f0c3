// Package session runs the cells of one notebook, and knows nothing of how they
// reach it. It opens no socket and needs no pipe, so it also runs in a browser.
//
// A caller that speaks Jupyter's protocol passes each request to
// [Session.HandleShell] or [Session.HandleControl], and carries back the messages
// that come out. A caller with no front end uses [Session.RunCell].
//
// Either way a cell takes one path. The commands that open it are carried out
// (cell.go), and the interpreter or package shell runs the rest. What it prints is caught
// by package capture, and what it shows is rendered by package display. Both
// kinds of output meet in the outbox, which batches them and cuts off a flood.
package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/kernel/bindings"
	"github.com/warpbook/warpbook/kernel/internal/answer"
	"github.com/warpbook/warpbook/kernel/internal/capture"
	"github.com/warpbook/warpbook/kernel/internal/display"
	"github.com/warpbook/warpbook/kernel/internal/shell"
	"github.com/warpbook/warpbook/kernel/interp"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// A Session holds the variables and the history of one notebook. Cells run one
// at a time: only [Session.Interrupt] and [Session.HandleControl] may be called
// while another method is at work.
type Session struct {
	interp   *interp.Interp
	capture  *capture.Capture
	outbox   outbox
	progress progressBar
	shell    *shell.Shell
	keyboard keyboard

	setup Setup
	// hasPlugin says that the notebook has loaded Colab's plug-in for CUDA C.
	hasPlugin bool
	// hasRunGo says that a cell of Go has run to its end.
	hasRunGo bool
	// compilerDefaults are the options of nvcc for a %%cuda cell that gives none.
	compilerDefaults []string
	// pythonStrings are the variables that python.go has read.
	pythonStrings map[string]string
	// arguments are from the running cell's %args, or nil.
	arguments []string

	// count is the number of the latest cell, which Jupyter shows beside it.
	count   int
	history []historyEntry
	// notebook has the code that has run, for checks. cellID is what the front end calls the running cell, or "".
	notebook answer.Notebook
	cellID   string
	// publish sends a message about the running cell. It is nil while no front end is watching one.
	publish   func(Message)
	explorers explorerList
	// cancelCell interrupts the latest execute request, or the latest redrawing of an explorer.
	cancelCell atomic.Pointer[context.CancelFunc]
	// toAbort is how many of the coming shell requests were queued behind a cell that failed.
	toAbort int
	// flushMutex makes flushes take turns, since any goroutine of a cell may display a value.
	flushMutex sync.Mutex
}

// processMutex admits one session at a time, since standard output, the
// working folder and the interrupt all belong to the process.
var processMutex sync.Mutex

// New starts a session, once any other has been closed. Until [Session.Close],
// the process's standard output and error go to the session's cells.
func New() (*Session, error) {
	processMutex.Lock()
	s := &Session{pythonStrings: map[string]string{}}
	s.keyboard.processInput = os.Stdin
	captured, err := capture.Start(s.outbox.stdoutWriter(), s.outbox.stderrWriter())
	if err != nil {
		processMutex.Unlock()
		return nil, err
	}
	s.capture = captured
	s.interp = interp.New(interp.Options{
		Packages: append(s.packages(), display.Package(s.displayValue)),
		Direct:   bindings.Direct(),
		Stdout:   captured.Stdout,
		Stderr:   captured.Stderr,
		Stdin:    &s.keyboard,
		Show:     s.showResults,
		Unshown:  warnOfUnshown,
	})
	// As in gophernotes, the package display and its function Display need no import.
	s.interp.Predeclare("display", "")
	s.interp.Predeclare("display", "Display")
	s.Configure(Setup{})
	return s, nil
}

// Close ends the session, and gives the process its standard output and error back.
func (s *Session) Close() {
	s.DropOutput()
	s.capture.Stop()
	processMutex.Unlock()
}

// RunCell runs the notebook's next cell, until it ends or ctx does, and returns
// the number that the cell was given. If the cell fails, failure is the output
// that says why.
//
// Every other output is passed to emit, one call at a time. A goroutine that the
// cell leaves behind may cause calls until the next cell or [Session.DropOutput].
func (s *Session) RunCell(
	ctx context.Context, source string, emit func(ipynb.Output),
) (count int, failure *ipynb.Output) {
	s.count++
	return s.count, s.execute(ctx, source, emit)
}

// DropOutput discards whatever is printed or shown until the next cell runs.
func (s *Session) DropOutput() {
	s.outbox.startCell(0, discard)
}

func discard(ipynb.Output) {}

// execute is [Session.RunCell] for source that gets no number of its own.
func (s *Session) execute(ctx context.Context, source string, emit func(ipynb.Output)) (failure *ipynb.Output) {
	name := fmt.Sprintf("cell %d", s.count)
	s.outbox.startCell(s.count, emit)
	s.arguments = nil
	err := s.run(ctx, name, strings.ReplaceAll(source, "\r\n", "\n"))
	s.flush()
	s.outbox.endCell()
	if err != nil {
		return errorOutput(err)
	}
	return nil
}

func errorOutput(err error) *ipynb.Output {
	failure, fromInterpreter := errors.AsType[*interp.Error](err)
	if !fromInterpreter {
		failure = &interp.Error{Kind: "Error", Message: err.Error()}
	}
	return &ipynb.Output{
		Type:       ipynb.Error,
		ErrorName:  failure.Kind,
		ErrorValue: failure.Message,
		Traceback:  failure.Report(),
	}
}

// flush passes on all that has been printed.
func (s *Session) flush() {
	s.flushMutex.Lock()
	defer s.flushMutex.Unlock()
	s.capture.Flush()
	s.outbox.flush()
}

// showResults shows the values of a cell's last expression.
func (s *Session) showResults(values ...any) {
	if explorer, ok := values[0].(*charts.Explorer); ok && len(values) == 1 {
		s.showExplorer(ipynb.ExecuteResult, explorer)
	} else if data, ok := display.Results(values); ok {
		s.show(ipynb.ExecuteResult, data)
	}
}

// warnOfUnshown is for a value of some type that a cell makes and drops.
func warnOfUnshown(typeName string) string {
	switch path.Base(typeName) {
	case "charts.Figure", "charts.Explorer", "replay.Stepper", "sim.Stepper":
		return "makes a figure that is never shown, since a cell shows only its last expression. " +
			"Put it inside Display(...), which also works in a loop."
	}
	return ""
}

// displayValue is a cell's Display.
func (s *Session) displayValue(value any) {
	if explorer, ok := value.(*charts.Explorer); ok {
		s.showExplorer(ipynb.DisplayData, explorer)
	} else {
		s.display(display.Auto(value))
	}
}

// display shows a value in the middle of a cell.
func (s *Session) display(data display.Data) {
	s.show(ipynb.DisplayData, data)
}

func (s *Session) show(outputType string, data display.Data) {
	s.flush() // so that the value comes after what was printed before it
	s.outbox.show(outputType, data)
}
