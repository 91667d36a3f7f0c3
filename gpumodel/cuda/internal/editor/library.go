package editor

// This file makes the scope around every program, from the built-in headers and the compiler's own words.

import (
	_ "embed"
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/check"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/library"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/outline"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/parse"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// libraryScope is made on the first question, and never changed afterwards.
var libraryScope = sync.OnceValue(func() *scope {
	global := &scope{inLibrary: true}
	read(library.Whole(), global)
	for name, typeName := range check.BuiltinVectors() {
		read(scan(fmt.Sprintf("const %s %s;", typeName, name)), global)
	}
	for name := range library.Macros() {
		definition := scan(library.Macros().Definition(name))
		global.add(&entry{name: token.Token{Text: name}, kind: macroKind, declarator: definition})
	}
	for word := range keywords() {
		global.add(&entry{name: token.Token{Text: word}, kind: keywordKind})
	}
	return global
})

var keywords = sync.OnceValue(parse.Words)

func isKeyword(word string) bool { return keywords()[word] }

// isLibrarysOwn tells the library's helpers from CUDA's intrinsics, though both start with underscores. The intrinsics
// are those that are described, that call for a part, or that are for device code alone and have no capital letter.
func isLibrarysOwn(e *entry) bool {
	name := e.name.Text
	if !strings.HasPrefix(name, "_") || descriptions()[name] != "" {
		return false
	}
	canBeIntrinsic := e.scope.parent == nil && (e.kind == functionKind || e.kind == typeKind)
	if !canBeIntrinsic {
		return true
	}
	isForDevice := strings.HasPrefix(path.Base(e.name.File.Name), "device_")
	isIntrinsic := library.CallsForPart(name) || isForDevice && name == strings.ToLower(name)
	return !isIntrinsic
}

// skipBody passes over the body of one of the library's functions, whose braces match.
func (r *reader) skipBody() {
	if r.is("{") {
		r.at = outline.PastGroup(r.tokens, r.at)
	}
}

//go:embed descriptions.txt
var descriptionsText string

// descriptions holds a line of text for each of some names.
var descriptions = sync.OnceValue(func() map[string]string {
	byName := map[string]string{}
	for line := range strings.Lines(descriptionsText) {
		name, text, found := strings.Cut(line, " ")
		if found && name != "#" {
			byName[name] = strings.TrimSpace(text)
		}
	}
	return byName
})
