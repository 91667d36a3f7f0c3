package interp

// Some standard functions would end the process, ignore an interrupt, or mistake
// the types that cells declare. A cell that names one gets its replacement.

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"maps"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// replacements returns them all, by names as from [types.Func.FullName].
func (in *Interp) replacements() map[string]any {
	all := map[string]any{
		"errors.As":         dynamic.ErrorsAs,
		"reflect.DeepEqual": dynamic.DeepEqual,
		"reflect.TypeOf":    func(x any) reflect.Type { return reflect.TypeOf(dynamic.ForReflection(x)) },
		"reflect.ValueOf":   func(x any) reflect.Value { return reflect.ValueOf(dynamic.ForReflection(x)) },

		"os.Exit":    exit,
		"time.Sleep": sleep,

		"(*sync.Mutex).Unlock":    func(m *sync.Mutex) { unlock(m.TryLock(), m.Unlock, m.Unlock) },
		"(*sync.RWMutex).Unlock":  func(m *sync.RWMutex) { unlock(m.TryRLock(), m.RUnlock, m.Unlock) },
		"(*sync.RWMutex).RUnlock": func(m *sync.RWMutex) { unlock(m.TryLock(), m.Unlock, m.RUnlock) },

		"strings.Repeat": func(s string, count int) string {
			in.checkSize(len(s), count)
			return strings.Repeat(s, count)
		},
		"bytes.Repeat": func(b []byte, count int) []byte {
			in.checkSize(len(b), count)
			return bytes.Repeat(b, count)
		},
	}
	maps.Copy(all, printReplacements(in.options.Stdout, in.options.Stderr))
	maps.Copy(all, logReplacements())
	if in.options.Stdin != nil {
		maps.Copy(all, inputReplacements(in.options.Stdin))
	}
	return all
}

func printReplacements(stdout, stderr io.Writer) map[string]any {
	return map[string]any{
		"fmt.Sprint":   sprint,
		"fmt.Sprintf":  sprintf,
		"fmt.Sprintln": sprintln,
		"fmt.Errorf":   errorf,

		"fmt.Print":   func(a ...any) (int, error) { return io.WriteString(stdout, sprint(a...)) },
		"fmt.Println": func(a ...any) (int, error) { return io.WriteString(stdout, sprintln(a...)) },
		"fmt.Printf": func(format string, a ...any) (int, error) {
			return io.WriteString(stdout, sprintf(format, a...))
		},

		"fmt.Fprint":   func(w io.Writer, a ...any) (int, error) { return w.Write([]byte(sprint(a...))) },
		"fmt.Fprintln": func(w io.Writer, a ...any) (int, error) { return w.Write([]byte(sprintln(a...))) },
		"fmt.Fprintf": func(w io.Writer, format string, a ...any) (int, error) {
			return w.Write([]byte(sprintf(format, a...)))
		},

		"fmt.Append":  func(b []byte, a ...any) []byte { return append(b, sprint(a...)...) },
		"fmt.Appendf": func(b []byte, format string, a ...any) []byte { return append(b, sprintf(format, a...)...) },

		// These two are the builtins.
		"println": func(a ...any) { fmt.Fprintln(stderr, a...) },
		"print": func(a ...any) {
			for _, x := range a {
				fmt.Fprint(stderr, x)
			}
		},
	}
}

func logReplacements() map[string]any {
	// Each of these is both a function of package log and a method of its Logger.
	endings := map[string]func(*log.Logger, string){
		"Print": func(l *log.Logger, text string) { l.Print(text) },
		"Panic": func(l *log.Logger, text string) { l.Panic(text) },
		"Fatal": func(_ *log.Logger, text string) { panic(machine.Exit("log.Fatal: " + strings.TrimSpace(text))) },
	}
	all := map[string]any{}
	for name, end := range endings {
		function, method := "log."+name, "(*log.Logger)."+name
		all[function] = func(a ...any) { end(log.Default(), sprint(a...)) }
		all[function+"ln"] = func(a ...any) { end(log.Default(), sprintln(a...)) }
		all[function+"f"] = func(format string, a ...any) { end(log.Default(), sprintf(format, a...)) }
		all[method] = func(l *log.Logger, a ...any) { end(l, sprint(a...)) }
		all[method+"ln"] = func(l *log.Logger, a ...any) { end(l, sprintln(a...)) }
		all[method+"f"] = func(l *log.Logger, format string, a ...any) { end(l, sprintf(format, a...)) }
	}
	return all
}

func sprint(a ...any) string { return unlessInterrupted(fmt.Sprint(dynamic.ForPrint(a)...)) }

func sprintln(a ...any) string { return unlessInterrupted(fmt.Sprintln(a...)) }

func sprintf(format string, a ...any) string {
	format, a = dynamic.ForPrintf(format, a)
	return unlessInterrupted(fmt.Sprintf(format, a...))
}

func errorf(format string, a ...any) error {
	format, a = dynamic.ForErrorf(format, a)
	return fmt.Errorf(format, a...)
}

// unlessInterrupted carries on a stop that package fmt recovered from a String method.
func unlessInterrupted(text string) string {
	halt.Poll()
	return text
}

func exit(status int) {
	panic(machine.Exit(fmt.Sprintf("os.Exit(%d) ended the cell; "+
		"the kernel and your variables are still there", status)))
}

// unlock refuses a lock that is not held, for which Go ends the process. To find
// out, the caller has tried to take it, and release undoes that.
func unlock(wasFree bool, release, unlock func()) {
	if wasFree {
		release()
		panic(machine.Exit("sync: unlock of unlocked mutex"))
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
	if total := float64(size) * float64(count); total > float64(in.options.MaxMemory) {
		panic(machine.TooLarge{Bytes: total, Limit: in.options.MaxMemory})
	}
}
