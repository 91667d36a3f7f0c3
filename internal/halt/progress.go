package halt

import "sync/atomic"

// A Sink shows progress. It is called often, so it decides for itself when a
// task has taken long enough to mention. done == total ends the task.
type Sink func(task string, done, total int64)

var sink atomic.Pointer[Sink]

// SetSink directs progress to s; nil discards it.
func SetSink(s Sink) {
	if s == nil {
		sink.Store(nil)
		return
	}
	sink.Store(&s)
}

// Progress reports that done of a task's total units are finished.
func Progress(task string, done, total int64) {
	if s := sink.Load(); s != nil {
		(*s)(task, done, total)
	}
}
