package answer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/lazy"
	"github.com/warpbook/warpbook/internal/near"
	"github.com/warpbook/warpbook/internal/prose"
)

// This file says what the grader chose among, and what it saw and could not take.
// The student and the instructor read the same sentences.

// maxListed is the most places that one note names.
const maxListed = 3

// notes returns those sentences. The choice may be nil.
func (s *survey) notes(chosen *candidate) []string {
	isAnswered := chosen != nil && !chosen.untouched
	notes := s.untakenAnswers(chosen, isAnswered)
	if isAnswered {
		return append(s.otherAnswers(chosen), notes...)
	}
	return slices.Concat(notes, s.misspeltAnswer(), s.unseenFiles())
}

// placeOf says where a candidate is, as in "cell 4" or "lab1.go, line 12".
func (s *survey) placeOf(c *candidate) string {
	cell := s.request.Cells[c.cell]
	sharesCell := func(other *candidate) bool { return other != c && other.cell == c.cell }
	if cell.Name == cell.File || slices.ContainsFunc(s.candidates, sharesCell) {
		return fmt.Sprintf("line %d of %s", c.line, cell.Name)
	}
	return cell.Name
}

func languageOf(c *candidate) string {
	if c.part == nil {
		return "CUDA C"
	}
	return "Go"
}

// otherAnswers names the attempts that differ from the one that was graded.
func (s *survey) otherAnswers(chosen *candidate) []string {
	attempts := s.attempts()
	if len(attempts) < 2 {
		return nil
	}
	seen := map[string]bool{s.codeOf(chosen): true}
	var places []string
	for _, c := range slices.Backward(attempts) {
		code := s.codeOf(c)
		if seen[code] {
			continue
		}
		seen[code] = true
		place := s.placeOf(c)
		if languageOf(c) != languageOf(chosen) {
			place += " (in " + languageOf(c) + ")"
		}
		places = append(places, place)
	}
	if places == nil {
		return nil
	}
	return []string{fmt.Sprintf("`%s` has %d different answers, and the last counts: %s. Not graded: %s.",
		s.request.Signature.Name, len(seen), s.placeOf(chosen), prose.JoinSome(places, maxListed))}
}

// untakenAnswers names the places that seem to hold an answer, and are not code.
func (s *survey) untakenAnswers(chosen *candidate, isAnswered bool) (notes []string) {
	signature := s.request.Signature
	if signature.IsValue() && isAnswered {
		return nil // A prompt may well show how to write one.
	}
	graded := ""
	if chosen != nil {
		graded = s.request.Cells[chosen.cell].Source
	}
	for _, cell := range s.request.Cells {
		why := cell.Unread
		if why == "" && !cell.CUDA && !isAnswered && strings.Contains(cell.Source, "exercises.CUDA(") {
			why = "it has the answer in a string, and CUDA C is read only from a %%cuda cell or a .cu file"
		}
		if why != "" && len(notes) < maxListed && seemsToAnswer(cell.Source, signature, graded) {
			notes = append(notes, fmt.Sprintf("An answer for `%s` in %s was not graded: %s.",
				signature.Name, cell.Name, why))
		}
	}
	return notes
}

// blankBody matches the start of a starter's body, or of one that a prompt leaves out, with no spaces.
var blankBody = lazy.Pattern(`^(?:return(?:0|false|,|gpumodel\.Dim3\{\}|dim3\(0,0,0\))+;?|\.\.\.|…)?\}`)

// seemsToAnswer reports whether a text holds an answer that the graded source does not.
// The text may be prose, so no parser can read it.
func seemsToAnswer(text string, s trial.Signature, graded string) bool {
	if !strings.Contains(text, s.Name) {
		return false
	}
	name := regexp.QuoteMeta(s.Name)
	if s.IsValue() {
		return regexp.MustCompile(`(?m)^[ \t]*(?:var |const )?` + name + `\s*:?=\s*(?:"[^"]|[\w'-])`).MatchString(text)
	}
	heading := regexp.MustCompile(`\w[\s&*)]+` + name + `\s*(?::?=\s*func\s*)?\([^;{}\x60]*\{`)
	// A lesson may show a function of the same name, with other parameters.
	commasIn := func(code string) int { return strings.Count(heading.FindString(code), ",") }
	commas := []int{commasIn(s.Starter()), commasIn(s.CUDAStarter())}
	text = dialect.WithoutComments(text)
	graded = dialect.Bare(graded)
	for _, match := range heading.FindAllStringIndex(text, maxListed) {
		rest := dialect.Bare(text[match[1]:])
		hasTheParams := slices.Contains(commas, commasIn(text[match[0]:match[1]]))
		isGraded := strings.Contains(graded, "{"+upToClosingBrace(rest))
		if hasTheParams && !isGraded && !blankBody().MatchString(rest) {
			return true
		}
	}
	return false
}

func upToClosingBrace(text string) string {
	depth := 1
	for i, r := range text {
		switch r {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return text[:i+1]
		}
	}
	return text
}

// misspeltAnswer names a declaration whose name is nearly the answer's.
func (s *survey) misspeltAnswer() []string {
	signature := s.request.Signature
	note := func(name, cell string) []string {
		return []string{fmt.Sprintf("`%s` in %s was not graded: if it is the answer, its name must be `%s`.",
			name, cell, signature.Name)}
	}
	for _, p := range slices.Backward(s.parts) {
		for _, name := range p.Names {
			isOfTheKind := p.isFunction() != signature.IsValue()
			if isOfTheKind && isMisspelling(name, signature) && !s.isUntouched(p) {
				return note(name, p.cell)
			}
		}
	}
	for i, cell := range slices.Backward(s.request.Cells) {
		for _, name := range s.inCUDA[i] {
			if isMisspelling(name, signature) {
				return note(name, cell.Name)
			}
		}
	}
	return nil
}

// isMisspelling is strict enough that no exercise's name is taken for another's.
func isMisspelling(name string, s trial.Signature) bool {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	got := plain(name)
	want := plain(s.Name)
	switch {
	case name == s.Name || got == "" || want == "":
		return false
	case got == want || got == "my"+want:
		return true
	case strings.ContainsFunc(want, unicode.IsDigit):
		return false // as in question1 and question2
	case strings.TrimRightFunc(got, unicode.IsDigit) == want:
		return true
	}
	const shortest = 5 // A letter more or less makes another word of a shorter name.
	slips := 1
	if got[0] == want[0] && len(want) >= 2*shortest && !s.IsValue() {
		slips = 2
	}
	return len(want) >= shortest && near.Distance(got, want) <= slips
}

// unseenFiles names the files whose contents are not text, in case the answer is there.
func (s *survey) unseenFiles() []string {
	var names []string
	for _, cell := range s.request.Cells {
		if cell.Unread != "" && cell.Name == cell.File && cell.Source == "" {
			names = append(names, cell.Name)
		}
	}
	if names == nil {
		return nil
	}
	return []string{fmt.Sprintf("Some answers are missing, and the grader cannot look inside %s.",
		prose.JoinSome(names, maxListed))}
}

func (s *survey) describeMissing() string {
	name := s.request.Signature.Name
	message := fmt.Sprintf("Nothing here declares `%s`, the name that the answer must have.", name)
	declared := s.names()
	for i := range s.request.Cells {
		declared = append(declared, s.inCUDA[i]...)
	}
	if similar := near.Names(name, declared, 1); len(similar) > 0 {
		message += fmt.Sprintf(" If `%s` is your answer, rename it.", similar[0])
	}
	return message
}
