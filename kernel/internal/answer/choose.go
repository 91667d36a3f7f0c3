package answer

import (
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/dialect"
)

// maxCandidates is how many declarations of the name are compared, counting back from the last.
const maxCandidates = 50

// A survey is a request's cells, and the declarations in them of the answer's name.
type survey struct {
	*submission
	request    trial.Request
	candidates []*candidate // in the order of the cells
	// inCUDA has the functions of each CUDA C cell that lacks the answer, by the cell's index.
	inCUDA map[int][]string
}

// A candidate is one declaration of the answer's name.
type candidate struct {
	cell      int // its index
	line      int
	part      *part  // nil if it is in CUDA C
	code      string // of one in CUDA C, as [survey.codeOf] gives it
	untouched bool   // it is still a starter, whatever was done to its layout and comments
}

func search(request trial.Request) *survey {
	request.Cells = withUnmarkedCUDA(request.Signature, request.Cells)
	name := request.Signature.Name
	s := &survey{submission: splitCells(request.Cells, name), request: request, inCUDA: map[int][]string{}}
	for _, p := range s.byName[name] {
		s.addPart(p, s.isUntouched(p))
	}
	for i, cell := range request.Cells {
		if !cell.CUDA {
			continue
		}
		d, others, found := request.Signature.FindInCUDA(cell, request.Cells)
		if found {
			s.candidates = append(s.candidates, &candidate{cell: i, line: d.Line, code: d.Code, untouched: d.Untouched})
		}
		s.inCUDA[i] = others
	}
	for _, c := range s.candidates {
		c.untouched = c.untouched || s.isOwnStarter(c.cell)
	}
	if len(s.attempts()) == 0 {
		if broken := s.brokenMention(name); broken != nil {
			s.addPart(broken, false)
		}
	}
	slices.SortStableFunc(s.candidates, func(a, b *candidate) int { return a.cell - b.cell })
	return s
}

// isOwnStarter reports whether the cell of an index is still a starter that the instructor wrote.
func (s *survey) isOwnStarter(cell int) bool {
	return s.request.Starter != "" && dialect.Bare(s.request.Cells[cell].Source) == dialect.Bare(s.request.Starter)
}

func (s *survey) addPart(p *part, untouched bool) {
	s.candidates = append(s.candidates, &candidate{cell: p.cellIndex, line: p.Line, part: p, untouched: untouched})
}

// withUnmarkedCUDA takes a cell as CUDA C if it is plain C or defines the answer so, and only lacks its %%cuda.
func withUnmarkedCUDA(s trial.Signature, cells []trial.Cell) []trial.Cell {
	cells = slices.Clone(cells)
	for i, cell := range cells {
		if !cell.CUDA && cell.Unread == "" {
			cells[i].CUDA = dialect.IsPlainC(cell.Source) || hasCUDAWordAndNoGo(cell.Source) && s.DefinedIn(cell.Source)
		}
	}
	return cells
}

func hasCUDAWordAndNoGo(source string) bool {
	if !strings.Contains(source, "__global__") && !strings.Contains(source, "__device__") {
		return false
	}
	words := goWords(source)
	outsideComments := slices.Contains(words, "__global__") || slices.Contains(words, "__device__")
	return outsideComments && !slices.Contains(words, "func")
}

// attempts returns the candidates that are not starters.
func (s *survey) attempts() []*candidate {
	attempts := slices.DeleteFunc(slices.Clone(s.candidates), func(c *candidate) bool { return c.untouched })
	return attempts[max(0, len(attempts)-maxCandidates):]
}

// gradersChoice returns the last attempt, or else the last starter, or nil.
func (s *survey) gradersChoice() *candidate {
	from := s.attempts()
	if len(from) == 0 {
		from = s.candidates
	}
	if len(from) == 0 {
		return nil
	}
	return from[len(from)-1]
}

// codeOf returns the tokens of a candidate and of its helpers, which tell one answer from another.
func (s *survey) codeOf(c *candidate) string {
	if c.part == nil {
		return c.code
	}
	groups := s.neededBy(c.part, reading{})
	return strings.Join(goWords(sourceOf(groups)), " ")
}

// isUntouched reports whether a part is the starter of the request's answer.
func (s *survey) isUntouched(p *part) bool {
	signature := s.request.Signature
	words := goWords(p.Source)
	starter := goWords(signature.Starter())
	if !signature.IsValue() {
		return !p.Broken && !p.isVariable() && slices.Equal(bodyOf(words), bodyOf(starter))
	}
	isEmpty := len(words) > 2 && words[len(words)-1] == `""` && strings.HasSuffix(words[len(words)-2], "=")
	return isEmpty && len(s.assignments(signature.Name, p)) == 0
}

func bodyOf(function []string) []string { return function[slices.Index(function, "{")+1:] }

// goWords returns the tokens of Go source, without the punctuation that layout may add or drop.
func goWords(source string) []string {
	isLayout := func(word string) bool { return word == ";" || word == "\n" || word == "," }
	return slices.DeleteFunc(dialect.GoWords(source), isLayout)
}
