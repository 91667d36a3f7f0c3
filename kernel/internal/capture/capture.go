// Package capture takes over the process's standard output and error, so that
// what compiled code and child processes print also reaches the notebook.
package capture

import (
	"bytes"
	"io"
	"log"
	"os"
)

// A Capture is a redirection that is in force.
type Capture struct {
	Stdout, Stderr *os.File

	streams []*stream
	restore func()
}

type stream struct {
	writer  *os.File
	flushed chan struct{}
}

// marker is written behind the text that a flush waits for. It is not valid UTF-8.
var marker = []byte("\xff\x00flush\xfe")

// Start sends what is written to os.Stdout and os.Stderr to the two writers.
func Start(stdout, stderr io.Writer) (*Capture, error) {
	c := &Capture{}
	for _, to := range []io.Writer{stdout, stderr} {
		reader, writer, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		s := &stream{writer, make(chan struct{}, 1)}
		c.streams = append(c.streams, s)
		go s.copy(to, reader)
	}
	oldOut, oldErr, oldLog := os.Stdout, os.Stderr, log.Writer()
	c.restore = func() {
		os.Stdout, os.Stderr = oldOut, oldErr
		log.SetOutput(oldLog)
	}
	c.Stdout, c.Stderr = c.streams[0].writer, c.streams[1].writer
	os.Stdout, os.Stderr = c.Stdout, c.Stderr
	log.SetOutput(c.Stderr)
	return c, nil
}

func (s *stream) copy(to io.Writer, from *os.File) {
	defer close(s.flushed)
	defer func() { _ = from.Close() }()
	buffer := make([]byte, 64<<10)
	for held := 0; ; {
		n, err := from.Read(buffer[held:])
		if err != nil {
			return
		}
		text := buffer[:held+n]
		for before, after, found := bytes.Cut(text, marker); found; before, after, found = bytes.Cut(text, marker) {
			_, _ = to.Write(before)
			s.flushed <- struct{}{}
			text = after
		}
		// A read may end in the middle of a marker.
		start := bytes.LastIndexByte(text, marker[0])
		if start < 0 || !bytes.HasPrefix(marker, text[start:]) {
			start = len(text)
		}
		_, _ = to.Write(text[:start])
		held = copy(buffer, text[start:])
	}
}

// Flush returns once all that was printed so far has been passed on.
func (c *Capture) Flush() {
	for _, s := range c.streams {
		if _, err := s.writer.Write(marker); err == nil {
			<-s.flushed
		}
	}
}

// Stop ends the redirection.
func (c *Capture) Stop() {
	c.Flush()
	c.restore()
	for _, s := range c.streams {
		_ = s.writer.Close()
	}
}
