package interp

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
)

// os.Stdin is a file, and a file cannot tell that it is being read, which is when a notebook must ask its user. So each
// function that a cell may hand that file to is given another reader in its place.

// takeReaders are the functions that have a parameter of type io.Reader.
var takeReaders = map[string]any{
	"bufio.NewReader":          bufio.NewReader,
	"bufio.NewReaderSize":      bufio.NewReaderSize,
	"bufio.NewScanner":         bufio.NewScanner,
	"encoding/csv.NewReader":   csv.NewReader,
	"encoding/json.NewDecoder": json.NewDecoder,
	"fmt.Fscan":                fmt.Fscan,
	"fmt.Fscanf":               fmt.Fscanf,
	"fmt.Fscanln":              fmt.Fscanln,
	"io.Copy":                  io.Copy,
	"io.CopyN":                 io.CopyN,
	"io.LimitReader":           io.LimitReader,
	"io.ReadAll":               io.ReadAll,
	"io.ReadFull":              io.ReadFull,
	"io.TeeReader":             io.TeeReader,
}

func inputReplacements(stdin io.Reader) map[string]any {
	original := os.Stdin // A cell may put a file of its own there.
	standIn := func(reader io.Reader) io.Reader {
		if reader == io.Reader(original) {
			return stdin
		}
		return reader
	}
	all := map[string]any{
		"fmt.Scan":   func(a ...any) (int, error) { return fmt.Fscan(standIn(os.Stdin), a...) },
		"fmt.Scanln": func(a ...any) (int, error) { return fmt.Fscanln(standIn(os.Stdin), a...) },
		"fmt.Scanf": func(format string, a ...any) (int, error) {
			return fmt.Fscanf(standIn(os.Stdin), format, a...)
		},
		"(*os.File).Read": func(file *os.File, buffer []byte) (int, error) { return standIn(file).Read(buffer) },
	}
	for name, function := range takeReaders {
		all[name] = withReaders(standIn, reflect.ValueOf(function)).Interface()
	}
	return all
}

// withReaders returns a function that calls another with a stand-in for each reader.
func withReaders(standIn func(io.Reader) io.Reader, function reflect.Value) reflect.Value {
	return reflect.MakeFunc(function.Type(), func(args []reflect.Value) []reflect.Value {
		for i, arg := range args {
			if arg.Type() == reflect.TypeFor[io.Reader]() && !arg.IsNil() {
				args[i] = reflect.ValueOf(standIn(arg.Interface().(io.Reader)))
			}
		}
		return dynamic.Call(function, args)
	})
}
