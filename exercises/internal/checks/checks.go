// Package checks stores what students get of an instructor's exercises, and finds it again.
//
// Each is a [judge.SelfCheck]. A file holds one as JSON. A notebook holds several as a list in JSON, which is
// compressed with gzip and written in base64, in short lines.
package checks

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/internal/usertext"
)

const maxBytes = 256 << 20

// FileName returns the name of an exercise's file.
func FileName(id string) string { return id + ".checks.json" }

// Find returns the exercise whose file is in the first of some folders that has it, or else a built-in one. An
// instructor's comes first, since the course may have gained an exercise of the same id after they chose it.
func Find(id string, folders ...string) (*judge.Exercise, error) {
	builtIn, notBuiltIn := course.Find(id)
	if course.IsReserved(id) {
		return builtIn, nil
	}
	for _, folder := range folders {
		path := filepath.Join(folder, filepath.Base(FileName(id)))
		text, err := usertext.ReadFile(path, maxBytes)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		e, err := judge.ParseSelfCheck(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return e, nil
	}
	if notBuiltIn == nil {
		return builtIn, nil
	}
	return nil, fmt.Errorf("%w. If it is your instructor's, run the notebook's first code cell, "+
		"or keep its .checks.json file in the same folder as your work", notBuiltIn)
}

// Pack returns the text for a notebook.
func Pack(all []*judge.SelfCheck) (string, error) {
	const lineLength = 96
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	if err := errors.Join(json.NewEncoder(writer).Encode(all), writer.Close()); err != nil {
		return "", err
	}
	var text strings.Builder
	for line := range slices.Chunk(base64.StdEncoding.AppendEncode(nil, compressed.Bytes()), lineLength) {
		fmt.Fprintf(&text, "%s\n", line)
	}
	return text.String(), nil
}

// Unpack returns the exercises in a text from [Pack].
func Unpack(text string) ([]*judge.Exercise, error) {
	text = strings.Join(strings.Fields(text), "")
	reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
	if err != nil {
		return nil, judge.ErrDamaged
	}
	var all []json.RawMessage
	data, err := io.ReadAll(io.LimitReader(reader, maxBytes))
	if err != nil || json.Unmarshal(data, &all) != nil {
		return nil, judge.ErrDamaged
	}
	var found []*judge.Exercise
	for _, stored := range all {
		e, err := judge.ParseSelfCheck(string(stored))
		if err != nil {
			return nil, err
		}
		found = append(found, e)
	}
	return found, nil
}
