// Package capture takes over the process's standard output and error, so that
// what compiled code and child processes print also reaches the notebook.
//
// os.Stdout and os.Stderr are files, and not just writers, so each is replaced by
// a file whose content goes to a writer. That file is a pipe, except under
// js/wasm, which has none: see stream_pipe.go and stream_js.go.
package capture

import (
	"io"
	"log"
	"os"
)

// A Capture is a redirection that is in force.
type Capture struct {
	// What is written to these keeps its order with what is written to os.Stdout and os.Stderr.
	Stdout, Stderr io.Writer

	stdout, stderr *stream

	// What Stop puts back.
	oldStdout, oldStderr *os.File
	oldLog               io.Writer
}

// Start sends what is written to os.Stdout, os.Stderr and the standard logger
// to the two writers. They are called from other goroutines.
func Start(stdout, stderr io.Writer) (*Capture, error) {
	outStream, err := openStream(stdout)
	if err != nil {
		return nil, err
	}
	errStream, err := openStream(stderr)
	if err != nil {
		outStream.close()
		return nil, err
	}
	c := &Capture{
		Stdout:    outStream.writer(),
		Stderr:    errStream.writer(),
		stdout:    outStream,
		stderr:    errStream,
		oldStdout: os.Stdout,
		oldStderr: os.Stderr,
		oldLog:    log.Writer(),
	}
	os.Stdout = outStream.file
	os.Stderr = errStream.file
	log.SetOutput(c.Stderr)
	return c, nil
}

// Flush returns once all that was printed so far has been passed on.
func (c *Capture) Flush() {
	c.stdout.flush()
	c.stderr.flush()
}

// Stop ends the redirection.
func (c *Capture) Stop() {
	c.Flush()
	os.Stdout = c.oldStdout
	os.Stderr = c.oldStderr
	log.SetOutput(c.oldLog)
	// Streams close in the reverse of the order in which they were opened.
	c.stderr.close()
	c.stdout.close()
}
