package trial

// In CUDA C, a question is answered by a cell that holds one declaration and nothing else. A variable of the same name
// inside some program is never taken for the answer. The declaration is read, and not compiled.

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/lazy"
	"github.com/warpbook/warpbook/internal/prose"
)

// loneDeclaration has the name and the value as its groups.
var loneDeclaration = lazy.Pattern(`^[\w\s*:]*?(\w+)\s*(?:\[\s*\d*\s*\])?\s*=\s*([^;\n]*?)\s*;?$`)

// CUDAQuestion returns the CUDA C in which a student answers a question.
func (s Signature) CUDAQuestion() string {
	return fmt.Sprintf(`const char *%s = ""; // put your answer between the quotes`, s.Name)
}

// valueInCUDA returns the answer to a question, without its quotes.
func (s Signature) valueInCUDA(source string) (value string, found bool) {
	if !strings.Contains(source, s.Name) {
		return "", false
	}
	groups := loneDeclaration().FindStringSubmatch(strings.TrimSpace(dialect.WithoutComments(source)))
	if groups == nil || groups[1] != s.Name {
		return "", false
	}
	return strings.TrimSpace(strings.Trim(groups[2], `"'`)), true
}

func (s Signature) readValueInCUDA(cell Cell) Result {
	value, found := s.valueInCUDA(cell.Source)
	if !found {
		return Fail(WrongSignature, fmt.Sprintf("This is a question. Its cell must hold only the line `%s`.",
			s.CUDAQuestion()))
	}
	answer := &Answer{Cell: cell.Name, Line: 1, Source: cell.Source, CUDA: true}
	return Result{Value: prose.Clip(value, maxValue), Answer: answer}
}
