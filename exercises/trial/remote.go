package trial

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A worker reads a [Request] a line, as JSON, and writes a [Reply] a line. Its
// first reply comes unasked, and has only its protections.

// Reply is a line from a worker.
type Reply struct {
	Protections []string `json:"protections,omitempty"`
	Result      Result   `json:"result,omitzero"`
	Last        bool     `json:"last,omitempty"` // the worker is ending
}

const (
	maxReplyBytes = 16 << 20
	// backstop is far beyond what the step limits allow, so that a busy machine
	// changes no grade.
	backstop = 2 * time.Minute
)

// Remote tries answers in a worker process, which it starts when needed. Use one
// for one student, so that nothing carries over.
type Remote struct {
	Command []string
	// Protections is what the worker last said was in force, before it saw any answer.
	Protections []string

	process  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Scanner
	log      *head
}

// Try returns what the request's answer did. Whatever the answer does to the
// worker is a Failure; an error means that no worker starts, or that ctx ended.
func (r *Remote) Try(ctx context.Context, request Request) (Result, error) {
	if r.process == nil {
		if err := r.start(); err != nil {
			return Result{}, fmt.Errorf("cannot start a process to run answers in: %w", err)
		}
	}
	timed, cancel := context.WithTimeout(ctx, backstop)
	defer cancel()
	process, log := r.process.Process, r.log
	keepAlive := context.AfterFunc(timed, func() { _ = process.Kill() })
	var reply Reply
	err := json.NewEncoder(r.requests).Encode(request)
	if err == nil {
		reply, err = r.read()
	}
	if alive := keepAlive(); !alive || err != nil || reply.Last {
		r.Close()
	}
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case err == nil:
		return reply.Result, nil
	case timed.Err() != nil:
		return Fail(Endless, "it was still running at the time limit"), nil
	case strings.Contains(log.String(), "out of memory"), strings.Contains(log.String(), "cannot allocate"):
		return Fail(TooLarge, "its process ran out of memory"), nil
	}
	return Fail(Crashed, "its process ended without a result"), nil
}

func (r *Remote) start() (err error) {
	if len(r.Command) == 0 {
		return errors.New("no worker's command was given")
	}
	process := exec.Command(r.Command[0], r.Command[1:]...)
	// The instructor's environment is none of a student's business. One core
	// each suits a grader that runs a worker on every core.
	process.Env = []string{"GOMAXPROCS=1", "SYSTEMROOT=" + os.Getenv("SYSTEMROOT")}
	r.log = &head{}
	process.Stderr = r.log
	if r.requests, err = process.StdinPipe(); err != nil {
		return err
	}
	replies, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	r.process, r.replies = process, bufio.NewScanner(replies)
	r.replies.Buffer(nil, maxReplyBytes)
	hello, err := r.read()
	if err != nil {
		r.Close()
		return fmt.Errorf("%w: %s", err, r.log)
	}
	r.Protections = hello.Protections
	return nil
}

func (r *Remote) read() (reply Reply, err error) {
	if !r.replies.Scan() {
		return reply, errors.Join(io.ErrUnexpectedEOF, r.replies.Err())
	}
	err = json.Unmarshal(r.replies.Bytes(), &reply)
	return reply, err
}

// Close ends the worker, if one is running.
func (r *Remote) Close() {
	if r.process != nil {
		_ = r.process.Process.Kill()
		_ = r.process.Wait() // it was killed, so this is an error
		r.process = nil
	}
}

// head keeps the start of what is written to it.
type head struct{ strings.Builder }

func (h *head) Write(p []byte) (int, error) {
	const limit = 4096
	h.Builder.Write(p[:min(len(p), limit-h.Len())])
	return len(p), nil
}
