package cudalab

import (
	"path"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/dialect"
)

// Setting is what an exercise gives every run of an answer.
type Setting struct {
	// ID, StarterName, Starter and Entries serve to find the answer among a student's cells and files.
	ID          string `json:"id"`
	StarterName string `json:"starter_name,omitempty"` // without its folder
	Starter     string `json:"starter,omitempty"`
	// Entries are the functions that an answer is known by: those that the harness takes from it, if there is one.
	Entries []string `json:"entries,omitempty"`
	// IsOnly says that the assignment has no other program, so that a lone file must be the answer to this one.
	IsOnly bool `json:"is_only,omitempty"`

	// Card names the one that it runs on, if that is not the usual one.
	Card string `json:"card,omitempty"`
	// Harness has the instructor's sources, of which one has main.
	Harness []File `json:"harness,omitempty"`
	// IncludedAs is the path by which the harness includes the answer, or "" if the two are compiled apart.
	IncludedAs string `json:"included_as,omitempty"`
	// AllowedFindings are the kinds of finding that do not count, and so do not end a run.
	AllowedFindings []string `json:"allowed_findings,omitempty"`
}

// IsHarness reports whether a file of the harness has a name, whatever its folder.
func (s Setting) IsHarness(name string) bool {
	return slices.ContainsFunc(s.Harness, func(f File) bool { return strings.EqualFold(path.Base(f.Name), name) })
}

// IsStarter reports whether a source is still the starter, whatever was done to its layout and comments.
func (s Setting) IsStarter(source string) bool {
	return dialect.Bare(source) == dialect.Bare(s.Starter)
}
