package interp

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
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
	all := map[string]any{
		"fmt.Scan":   func(a ...any) (int, error) { return fmt.Fscan(stdin, a...) },
		"fmt.Scanln": func(a ...any) (int, error) { return fmt.Fscanln(stdin, a...) },
		"fmt.Scanf":  func(format string, a ...any) (int, error) { return fmt.Fscanf(stdin, format, a...) },
		"(*os.File).Read": func(file *os.File, buffer []byte) (int, error) {
			if file == os.Stdin {
				return stdin.Read(buffer)
			}
			return file.Read(buffer)
		},
	}
	for name, function := range takeReaders {
		all[name] = readingFrom(stdin, reflect.ValueOf(function)).Interface()
	}
	return all
}

// readingFrom returns a function that passes stdin on to another wherever it is given os.Stdin.
func readingFrom(stdin io.Reader, function reflect.Value) reflect.Value {
	return reflect.MakeFunc(function.Type(), func(args []reflect.Value) []reflect.Value {
		for i, arg := range args {
			if arg.Type() == reflect.TypeFor[io.Reader]() && arg.Interface() == any(os.Stdin) {
				args[i] = reflect.ValueOf(stdin)
			}
		}
		if function.Type().IsVariadic() {
			return function.CallSlice(args)
		}
		return function.Call(args)
	})
}
