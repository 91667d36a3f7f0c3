package session

// This file answers what an editor asks while the student types: the completions
// for Tab, the description for Shift+Tab, and whether Enter should run the code.
// The interpreter answers for Go, the simulator for CUDA C, and arguments.go for the rest.

import (
	"strings"
	"unicode/utf8"

	"github.com/warpbook/warpbook/internal/cudaedit"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/lazy"
	"github.com/warpbook/warpbook/kernel/interp"
)

// An editorRequest is the text of a cell, with a cursor in it.
type editorRequest struct {
	Code   string
	Cursor int `json:"cursor_pos"` // in characters
}

// cursorOffset returns the cursor's place in bytes, which is how the interpreter
// counts. A cursor outside the text is taken to be at the nearer end.
func (r editorRequest) cursorOffset() int {
	characters := []rune(r.Code)
	cursor := min(max(r.Cursor, 0), len(characters))
	return len(string(characters[:cursor]))
}

// A cursorPlace says what the cursor of a request is in.
type cursorPlace struct {
	language dialect.Language // of the cell's code
	// codeStart is where that code starts, after the cell's commands.
	codeStart int
	// cudaLine is the line of %%cuda up to the cursor, if the cursor is among its options or at the end of its name.
	cudaLine string
}

var cudaMagic = lazy.Pattern(`^\s*%%cu(?:da)?(?:\s|$)`)

// locate reads a cell as running it would.
func (s *Session) locate(source string, offset int) cursorPlace {
	cell := dialect.Read(source)
	place := cursorPlace{language: cell.Language, codeStart: len(cell.Commands)}
	if cell.Language == dialect.Go && (s.setup.IsPython || s.isFromColab()) && dialect.IsPlainC(cell.Code) {
		place.language = dialect.CUDA
	}
	lineStart := strings.LastIndexByte(source[:offset], '\n') + 1
	if lineStart < place.codeStart && place.language != dialect.Go {
		place.language = dialect.Text // The cursor is in a command.
		if line := source[lineStart:offset]; cudaMagic().MatchString(line) {
			place.cudaLine = line
		}
	}
	return place
}

// surviveBrokenCode is deferred by what reads half-typed code. Help that fails is not worth the notebook's variables.
func surviveBrokenCode() { _ = recover() }

// complete returns what could end the text before offset, and where the text that it replaces starts.
func (s *Session) complete(source string, offset int) (matches []cudaedit.Completion, start int) {
	defer surviveBrokenCode()
	place := s.locate(source, offset)
	switch {
	case place.cudaLine != "":
		matches, typed := completeCUDAOptions(place.cudaLine)
		return matches, offset - len(typed)
	case place.language == dialect.CUDA:
		matches, start = cudaedit.Simulator.Complete(source[place.codeStart:], offset-place.codeStart)
		return matches, place.codeStart + start
	case place.language == dialect.Text, place.language == dialect.Shell:
		return nil, offset
	}
	if matches, start, found := s.completeGoString(source, offset); found {
		return matches, start
	}
	names, start := s.interp.Complete(source, offset)
	for _, name := range names {
		matches = append(matches, cudaedit.Completion{Text: name})
	}
	return matches, start
}

// inspect describes what is at offset, or returns "".
func (s *Session) inspect(source string, offset int) string {
	defer surviveBrokenCode()
	place := s.locate(source, offset)
	switch {
	case place.cudaLine != "":
		return cudaUsage
	case place.language == dialect.CUDA:
		return cudaedit.Simulator.Inspect(source[place.codeStart:], offset-place.codeStart)
	case place.language == dialect.Text, place.language == dialect.Shell:
		return ""
	}
	return s.interp.Inspect(source, offset)
}

func (s *Session) answerComplete(request Request) Content {
	var query editorRequest
	request.decode(&query)
	end := query.cursorOffset()
	matches, start := s.complete(query.Code, end)
	texts := []string{} // a front end expects a list, never null
	var kinds []Content
	for _, match := range matches {
		texts = append(texts, match.Text)
		if match.Kind != "" {
			kinds = append(kinds, Content{"text": match.Text, "type": match.Kind})
		}
	}
	metadata := Content{}
	if kinds != nil {
		metadata["_jupyter_types_experimental"] = kinds // which JupyterLab shows beside the matches
	}
	return Content{
		"matches":      texts,
		"cursor_start": utf8.RuneCountInString(query.Code[:start]),
		"cursor_end":   utf8.RuneCountInString(query.Code[:end]),
		"metadata":     metadata,
	}
}

func (s *Session) answerInspect(request Request) Content {
	var query editorRequest
	request.decode(&query)
	description := s.inspect(query.Code, query.cursorOffset())
	found := description != ""
	data := Content{}
	if found {
		data["text/plain"] = description
	}
	return Content{"found": found, "data": data, "metadata": Content{}}
}

func (s *Session) answerIsComplete(request Request) Content {
	var query editorRequest
	request.decode(&query)
	if s.isCommand(strings.TrimSpace(query.Code)) {
		return Content{"status": "complete"}
	}
	status, indent := interp.Completeness(query.Code)
	if status == "incomplete" {
		return Content{"status": status, "indent": indent}
	}
	return Content{"status": status}
}
