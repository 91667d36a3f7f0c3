package trial

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A worker reads a [Request] a line, as JSON, and writes a [Reply] a line. Its
// first reply comes unasked, and has only its protections.

// Reply is a line from a worker.
type Reply struct {
	Protections []string `json:"protections,omitempty"` // what confines the worker
	Result      Result   `json:"result,omitzero"`
	Last        bool     `json:"last,omitempty"` // the worker is ending
	// Early says that the result has only its Answer and Note, and that the whole of it follows.
	Early bool `json:"early,omitempty"`
}

const (
	// The replies to a request may take maxReplyBytes, and bytesPerElement more for each element of its buffers.
	maxReplyBytes   = 16 << 20
	bytesPerElement = 64
	maxLogBytes     = 4096
	// timeLimit is for a worker that has stopped counting steps. It is far beyond
	// what the step limits allow, so that a busy machine changes no grade.
	timeLimit = 2 * time.Minute
)

// Remote tries answers in a worker process, which it starts when needed. Use one
// for one student, so that nothing carries over.
type Remote struct {
	// Command is the program and the arguments that start a worker.
	Command []string
	// Protections is what the worker last said was in force, before it saw any answer.
	Protections []string

	process  *exec.Cmd // nil while no worker runs
	requests io.WriteCloser
	replies  *bufio.Scanner
	room     *io.LimitedReader // through which they are read
	log      *shortLog         // the worker's stderr, which says why it died
}

// Try returns what the request's answer did. Whatever the answer does to the
// worker is a Failure; an error means that no worker starts, or that ctx ended.
func (r *Remote) Try(ctx context.Context, request Request) (Result, error) {
	if r.process == nil {
		if err := r.start(); err != nil {
			return Result{}, fmt.Errorf("cannot start a process to run answers in: %w", err)
		}
	}
	timed, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()

	// Killing the worker closes its pipes, which ends the wait for its reply.
	process := r.process.Process
	callOffKill := context.AfterFunc(timed, func() { _ = process.Kill() })
	found, reply, err := r.exchange(request)
	killed := !callOffKill()
	if killed || err != nil || reply.Last {
		r.Close()
	}

	result := reply.Result
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case err == nil:
	case timed.Err() != nil:
		result = Fail(Endless, "it was still running at the time limit")
	case r.ranOutOfMemory():
		result = Fail(TooLarge, "its process ran out of memory")
	default:
		result = Fail(Crashed, "its process ended without a result")
	}
	result.Answer = cmp.Or(result.Answer, found.Answer)
	result.Note = cmp.Or(result.Note, found.Note)
	return result, nil
}

// exchange sends a request. It returns any early result, even if the worker then dies, and the reply.
func (r *Remote) exchange(request Request) (found Result, reply Reply, err error) {
	r.room.N = maxReplyBytes
	for _, input := range request.Inputs {
		r.room.N += bytesPerElement * int64(input.elements())
	}
	if err := json.NewEncoder(r.requests).Encode(request); err != nil {
		return found, reply, err
	}
	reply, err = r.read()
	if err == nil && reply.Early {
		found = reply.Result
		reply, err = r.read()
	}
	return found, reply, err
}

// ranOutOfMemory reports whether a worker that has ended gave that as its reason.
func (r *Remote) ranOutOfMemory() bool {
	log := r.log.String()
	return strings.Contains(log, "out of memory") || strings.Contains(log, "cannot allocate")
}

// start starts a worker, and waits for its first reply.
func (r *Remote) start() error {
	if len(r.Command) == 0 {
		return errors.New("no worker's command was given")
	}
	process := exec.Command(r.Command[0], r.Command[1:]...)
	// The instructor's environment is none of a student's business. One core
	// each suits a grader that runs a worker on every core.
	process.Env = []string{"GOMAXPROCS=1", "SYSTEMROOT=" + os.Getenv("SYSTEMROOT")}
	r.log = &shortLog{}
	process.Stderr = r.log
	requests, err := process.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	r.process = process
	r.requests = requests
	r.room = &io.LimitedReader{R: replies, N: maxReplyBytes}
	r.replies = bufio.NewScanner(r.room)
	r.replies.Buffer(nil, math.MaxInt)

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

// A shortLog keeps the first maxLogBytes that are written to it.
type shortLog struct{ text strings.Builder }

func (l *shortLog) String() string { return l.text.String() }

func (l *shortLog) Write(p []byte) (int, error) {
	room := maxLogBytes - l.text.Len()
	l.text.Write(p[:min(len(p), room)])
	return len(p), nil
}
