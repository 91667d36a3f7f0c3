// Package tomlfile reads our versioned TOML files, and reports a mistake in one
// with its line.
package tomlfile

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/warpbook/warpbook/internal/usertext"
)

const maxBytes = 4 << 20

// File is a file that has been read.
type File struct {
	Path  string
	Text  string
	lines map[string]int // by key, as [keyLines] spells it
}

// Read decodes the file into target. It must say "version = N", with N from 1 to newest.
func Read(path string, newest int, target any) (*File, error) {
	text, err := usertext.ReadFile(path, maxBytes)
	if err != nil {
		return nil, err
	}
	text = strings.ReplaceAll(text, "\u00a0", " ") // copying from a web page leaves such spaces
	f := &File{Path: path, Text: text, lines: keyLines(text)}

	// The version is read first, so that a newer file is not blamed for its newer settings.
	var header struct{ Version int }
	if err := toml.Unmarshal([]byte(text), &header); err != nil {
		return nil, f.explain(err, target)
	}
	if header.Version > newest {
		return nil, f.Errorf("version", "this is version %d, and this warpbook reads up to version %d; upgrade it",
			header.Version, newest)
	}
	if header.Version < 1 {
		return nil, f.Errorf("version", "the file must begin with version = %d", newest)
	}

	decoder := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields()
	if err := decoder.Decode(target); err != nil {
		return nil, f.explain(err, target)
	}
	return f, nil
}

// Errorf returns an error at the line of a key such as "exercise.2.points", which
// is points in the third [[exercise]]. If the key is absent, the line is its table's.
func (f *File) Errorf(key, format string, args ...any) error {
	return f.ErrorAt(f.lineOf(key), format, args...)
}

// ErrorAt returns an error at a line.
func (f *File) ErrorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s, line %d: %s", f.Path, line, fmt.Sprintf(format, args...))
}
