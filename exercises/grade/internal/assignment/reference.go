package assignment

// This file reads the code that stands in an assignment's file, and the heading that students must write.

import (
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/lazy"
)

// goHeading captures a Go function's heading, up to its opening brace, and its name.
var goHeading = lazy.Pattern(`(?m)^[ \t]*(func\s+(\w+)\s*\([^{]*?)\s*\{`)

// IsGo reports whether a reference or a starter is in Go, and not in CUDA C.
func IsGo(code string) bool { return goHeading().MatchString(code) }

// cellOf returns code that stands in the assignment's file under a key. It has the file's name and lines, so that
// messages about it lead there.
func (r entryReader) cellOf(key, code string) trial.Cell {
	linesBefore := r.source.FirstLineOfText(r.key+"."+key) - 1
	return trial.Cell{Name: filepath.Base(r.source.Path), Source: strings.Repeat("\n", linesBefore) + code}
}

func (r entryReader) referenceCell() trial.Cell {
	cell := r.cellOf("reference", r.Reference)
	cell.CUDA = !IsGo(r.Reference)
	return cell
}

// errorInCode returns an error at the line that a message about a key's code names, or else at the key.
func (r entryReader) errorInCode(key, what, message string) error {
	place := regexp.MustCompile(regexp.QuoteMeta(filepath.Base(r.source.Path)) + `(?::|, line )(\d+)`)
	if match := place.FindStringSubmatch(message); match != nil {
		line, _ := strconv.Atoi(match[1])
		return r.source.ErrorAt(line, "%s: %s", what, message)
	}
	return r.errorf(key, "%s: %s", what, message)
}

// signature returns the heading that the entry declares, or else that of the function of the reference that it names,
// or else that of the only one.
func (r entryReader) signature() (trial.Signature, error) {
	if r.Reference == "" {
		return trial.Signature{}, r.errorf("cases", "cases need a reference, which is a function or a kernel, "+
			"or else a solution, which is the file of a whole program")
	}
	declared := strings.TrimSpace(r.Declares)
	key, heading := "declares", declared
	switch isName := declared == "" || token.IsIdentifier(declared); {
	case isName && !IsGo(r.Reference):
		signature, err := trial.SignatureOfCUDA(r.referenceCell(), declared)
		if err != nil {
			return signature, r.errorInCode("reference", "the reference cannot be used", err.Error())
		}
		return signature, nil
	case isName:
		functions := goHeading().FindAllStringSubmatch(r.Reference, -1)
		functions = slices.DeleteFunc(functions, func(f []string) bool { return declared != "" && f[2] != declared })
		if len(functions) != 1 {
			return trial.Signature{}, r.errorf("reference", "the reference has %d Go functions; "+
				`say which students write, as in declares = "f"`, len(goHeading().FindAllString(r.Reference, -1)))
		}
		key, heading = "reference", functions[0][1]
	}
	signature, err := trial.ParseSignature(strings.TrimSpace(heading))
	if err != nil {
		return trial.Signature{}, r.errorf(key, "%v", err)
	}
	return signature, nil
}
