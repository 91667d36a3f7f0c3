// Package source turns the lessons' Markdown into the notebooks of both courses. docs/extending.md describes the
// Markdown for those who write it.
//
// A lesson is read once for each language. First the other language's parts are dropped (variants.go). What is left is
// cut into cells: at each heading, around each fenced block that is marked as a cell, and around each exercise, whose
// prompt and starter come from package exercises (cells.go).
package source

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/warpbook/warpbook/internal/language"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// folders has where each language's notebooks go.
var folders = map[language.Language]string{language.Go: ".", language.CUDA: "cuda"}

// A lesson is one source file.
type lesson struct {
	notebook string // its name
	title    string
	text     string
}

// Course returns the notebooks that some lessons give, by their paths.
func Course(sources fs.FS) (map[string][]byte, error) {
	lessons, err := readLessons(sources)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for i, l := range lessons {
		for lang, folder := range folders {
			data, err := marshal(l.text+onward(lessons, i), lang)
			if err != nil {
				return nil, fmt.Errorf("%s, for %s: %w", l.notebook, lang, err)
			}
			files[path.Join(folder, l.notebook)] = data
		}
	}
	return files, nil
}

func readLessons(sources fs.FS) (lessons []lesson, err error) {
	names, err := fs.Glob(sources, "*.md")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		data, err := fs.ReadFile(sources, name)
		if err != nil {
			return nil, err
		}
		text := strings.ReplaceAll(string(data), "\r\n", "\n")
		heading, _, _ := strings.Cut(text, "\n")
		lessons = append(lessons, lesson{
			notebook: strings.TrimSuffix(name, ".md") + ".ipynb",
			title:    strings.TrimPrefix(heading, "# "),
			text:     text,
		})
	}
	return lessons, nil
}

// onward returns the links that end a lesson. The first lesson is the index.
func onward(lessons []lesson, i int) string {
	var links []string
	if i+1 < len(lessons) {
		links = append(links, fmt.Sprintf("Next: [%s](%s).", lessons[i+1].title, lessons[i+1].notebook))
	}
	if i > 0 {
		links = append(links, fmt.Sprintf("Save your work, and [the index](%s) will count it.", lessons[0].notebook))
	}
	return "\n" + strings.Join(links, " ") + "\n"
}

func marshal(text string, lang language.Language) ([]byte, error) {
	lines, err := linesFor(text, lang)
	if err != nil {
		return nil, err
	}
	cells, err := cellsOf(lines, lang)
	if err != nil {
		return nil, err
	}
	notebook := ipynb.New(cells...)
	notebook.Metadata["warpbook"] = map[string]any{"language": string(lang)}
	return notebook.Marshal()
}
