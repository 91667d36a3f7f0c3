package cuda

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/harness"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/cudafunc"
)

// AnswerIn is for the grader: it finds a student's function. If the source does not define that, it returns nil and
// the names of the functions that it does define.
func AnswerIn(source cudafunc.Source, heading cudafunc.Heading) (*harness.Answer, []string) {
	return harness.Find(source, heading)
}

// ProgramOf is for the grader: it returns the program of an answer that has compiled, to launch its kernel.
// Its device variables last from one launch to the next on the same GPU.
func ProgramOf(answer *harness.Answer) *Program {
	return &Program{
		sources: []*token.File{{Name: answer.Func.Pos.File.Name}},
		tree:    &sourceTree{files: answer.Files()},
		code:    answer.Code,
		answer:  answer,
	}
}

// fillConstants carries out the fillings among the arguments of an answer's launch.
func (p *Program) fillConstants(space *memory.Space, args []any) {
	for _, arg := range args {
		filling, isFilling := arg.(cudafunc.Filling)
		if !isFilling {
			continue
		}
		if v := p.answer.ConstantNamed(filling.Name); v != nil {
			copy(space.Variable(v).All(), filling.Data)
		}
	}
}

// withoutFillings returns the arguments that are for a kernel's parameters.
func withoutFillings(args []any) []any {
	return slices.DeleteFunc(slices.Clone(args), func(arg any) bool {
		_, isFilling := arg.(cudafunc.Filling)
		return isFilling
	})
}
