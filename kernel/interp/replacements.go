package interp

import (
	"fmt"
	"io"
	"log"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

// replacements stand in for the standard functions that would end the process,
// ignore an interrupt, or mistake the types that cells declare.
func (in *Interp) replacements() map[string]any {
	stdout, stderr := in.options.Stdout, in.options.Stderr
	return map[string]any{
		"fmt.Sprint": sprint, "fmt.Sprintf": sprintf, "fmt.Sprintln": sprintln,
		"fmt.Print":    func(a ...any) (int, error) { return io.WriteString(stdout, sprint(a...)) },
		"fmt.Println":  func(a ...any) (int, error) { return io.WriteString(stdout, sprintln(a...)) },
		"fmt.Printf":   func(format string, a ...any) (int, error) { return io.WriteString(stdout, sprintf(format, a...)) },
		"fmt.Fprint":   func(w io.Writer, a ...any) (int, error) { return w.Write([]byte(sprint(a...))) },
		"fmt.Fprintln": func(w io.Writer, a ...any) (int, error) { return w.Write([]byte(sprintln(a...))) },
		"fmt.Fprintf":  func(w io.Writer, format string, a ...any) (int, error) { return w.Write([]byte(sprintf(format, a...))) },
		"fmt.Append":   func(b []byte, a ...any) []byte { return append(b, sprint(a...)...) },
		"fmt.Appendf":  func(b []byte, format string, a ...any) []byte { return append(b, sprintf(format, a...)...) },
		"fmt.Errorf": func(format string, a ...any) error {
			format, a = dynamic.ForPrintf(format, a)
			return fmt.Errorf(format, a...)
		},
		"print": func(a ...any) {
			for _, x := range a {
				fmt.Fprint(stderr, x)
			}
		},
		"println":   func(a ...any) { fmt.Fprintln(stderr, a...) },
		"errors.As": dynamic.ErrorsAs,

		"os.Exit": func(status int) {
			panic(ops.Exit(fmt.Sprintf("os.Exit(%d) ended the cell; the kernel and your variables are still there", status)))
		},
		"log.Printf":  func(format string, a ...any) { log.Print(sprintf(format, a...)) },
		"log.Fatal":   func(a ...any) { fatal(sprint(a...)) },
		"log.Fatalf":  func(format string, a ...any) { fatal(sprintf(format, a...)) },
		"log.Fatalln": func(a ...any) { fatal(sprintln(a...)) },

		"(*log.Logger).Fatal":   func(_ *log.Logger, a ...any) { fatal(sprint(a...)) },
		"(*log.Logger).Fatalf":  func(_ *log.Logger, format string, a ...any) { fatal(sprintf(format, a...)) },
		"(*log.Logger).Fatalln": func(_ *log.Logger, a ...any) { fatal(sprintln(a...)) },

		"(*sync.Mutex).Unlock":    func(m *sync.Mutex) { unlock(m.TryLock(), m.Unlock, m.Unlock) },
		"(*sync.RWMutex).Unlock":  func(m *sync.RWMutex) { unlock(m.TryRLock(), m.RUnlock, m.Unlock) },
		"(*sync.RWMutex).RUnlock": func(m *sync.RWMutex) { unlock(m.TryLock(), m.Unlock, m.RUnlock) },
		"time.Sleep":              sleep,

		"strings.Repeat": func(s string, count int) string {
			in.checkSize(len(s), count)
			return strings.Repeat(s, count)
		},
		"bytes.Repeat": func(b []byte, count int) []byte {
			in.checkSize(len(b), count)
			return []byte(strings.Repeat(string(b), count))
		},

		"reflect.TypeOf":  func(x any) reflect.Type { return reflect.TypeOf(compiledOnly(x)) },
		"reflect.ValueOf": func(x any) reflect.Value { return reflect.ValueOf(compiledOnly(x)) },
		"reflect.DeepEqual": func(x, y any) bool {
			if dynamic.IsRecursive(x) {
				panic(dynamic.Unsupported("reflect.DeepEqual cannot follow a cell's type that refers to itself; compare the fields in a function"))
			}
			return dynamic.TypeName(x) == dynamic.TypeName(y) && reflect.DeepEqual(dynamic.Unwrap(x), dynamic.Unwrap(y))
		},
	}
}

func sprint(a ...any) string   { return unlessInterrupted(fmt.Sprint(dynamic.ForPrint(a)...)) }
func sprintln(a ...any) string { return unlessInterrupted(fmt.Sprintln(a...)) }

func sprintf(format string, a ...any) string {
	format, a = dynamic.ForPrintf(format, a)
	return unlessInterrupted(fmt.Sprintf(format, a...))
}

// unlessInterrupted carries on a stop that package fmt recovered from a String method.
func unlessInterrupted(text string) string {
	if halt.IsInterrupted() {
		panic(halt.Interrupted)
	}
	return text
}

func fatal(message string) { panic(ops.Exit("log.Fatal: " + strings.TrimSpace(message))) }

// unlock refuses a lock that is not held, for which Go ends the process.
func unlock(wasFree bool, release, unlock func()) {
	if wasFree {
		release()
		panic(ops.Exit("sync: unlock of unlocked mutex"))
	}
	unlock()
}

func sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-halt.Done():
		panic(halt.Interrupted)
	}
}

func (in *Interp) checkSize(size, count int) {
	if bytes := float64(size) * float64(count); bytes > float64(in.options.MaxMemory) {
		panic(ops.TooLarge{Bytes: bytes, Limit: in.options.MaxMemory})
	}
}

func compiledOnly(x any) any {
	if _, ok := x.(dynamic.Box); ok {
		panic(dynamic.Unsupported(fmt.Sprintf("package reflect cannot see a type declared in a cell (%s); fmt's %%T gives its name", dynamic.TypeName(x))))
	}
	return x
}
