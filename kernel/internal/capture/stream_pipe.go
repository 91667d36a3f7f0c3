//go:build !js

package capture

// A goroutine copies from the pipe to the writer. A pipe cannot say when it has
// been drained, so a flush writes a marker into it, and waits until the goroutine
// has come to that marker.

import (
	"bytes"
	"io"
	"os"
)

// marker is not valid UTF-8, so no text holds it.
var marker = []byte("\xff\x00flush\xfe")

// A stream is a file whose content goes to a writer.
type stream struct {
	file    *os.File      // the end of the pipe that is written to
	flushed chan struct{} // receives a value for each marker, and is closed when the pipe is
}

func openStream(to io.Writer) (*stream, error) {
	readEnd, writeEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s := &stream{file: writeEnd, flushed: make(chan struct{}, 1)}
	go s.copy(to, readEnd)
	return s, nil
}

// writer returns the file itself, since text that went round the pipe would overtake what is in it.
func (s *stream) writer() io.Writer { return s.file }

func (s *stream) flush() {
	if _, err := s.file.Write(marker); err == nil {
		<-s.flushed
	}
}

func (s *stream) close() {
	_ = s.file.Close() // a cell may have closed it already
}

func (s *stream) copy(to io.Writer, from *os.File) {
	defer close(s.flushed)
	defer func() { _ = from.Close() }()
	buffer := make([]byte, 64<<10)
	held := 0 // bytes at the start of the buffer, kept back from the read before
	for {
		n, err := from.Read(buffer[held:])
		if err != nil {
			return
		}
		held = copy(buffer, s.pass(to, buffer[:held+n]))
	}
}

// pass writes text without its markers, and answers each marker. A read may end in
// the middle of a marker, so it returns any end of text that could be the start of one.
func (s *stream) pass(to io.Writer, text []byte) (unfinished []byte) {
	for {
		before, after, found := bytes.Cut(text, marker)
		if !found {
			break
		}
		_, _ = to.Write(before)
		s.flushed <- struct{}{}
		text = after
	}
	end := len(text)
	if start := bytes.LastIndexByte(text, marker[0]); start >= 0 && bytes.HasPrefix(marker, text[start:]) {
		end = start
	}
	if end > 0 {
		_, _ = to.Write(text[:end])
	}
	return text[end:]
}
