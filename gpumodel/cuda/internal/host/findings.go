package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// Sentences that several findings share.
const (
	failsAsInvalid = "The call fails with \"invalid argument\"."
	freeOnce       = "Free each allocation once."
	freeLast       = "Free memory only after its last use."
	pairAllocators = "Pair `malloc` with `free`, `cudaMalloc` and `cudaMallocManaged` with `cudaFree`, " +
		"and `cudaMallocHost` with `cudaFreeHost`."
)

// report adds a finding, or counts one more of it if its line already has one of that kind. The text has up to three
// lines: what happened, what a real machine does, and the cure.
func (m *Machine) report(kind sim.Kind, at token.Pos, text string, args ...any) {
	finding := sim.Finding{Kind: kind, Count: 1, Lines: []int{}}
	if blamed := m.blame(at); blamed.File != nil {
		finding.Source = blamed.File.Name
		finding.Lines = []int{int(blamed.Line)}
	}
	for i := range m.Findings {
		old := &m.Findings[i]
		if old.Kind == kind && old.Source == finding.Source && slices.Equal(old.Lines, finding.Lines) {
			old.Count++
			return
		}
	}
	var lines [3]string
	copy(lines[:], strings.Split(fmt.Sprintf(text, args...), "\n"))
	finding.Message = lines[0]
	finding.OnACard = lines[1]
	finding.Cure = lines[2]
	m.Findings = append(m.Findings, finding)
}

// blame returns the program's own line for a place that may be in the library.
func (m *Machine) blame(at token.Pos) token.Pos {
	if at.InProgram() {
		return at
	}
	return m.callSite
}

// callLine returns the number of the program's line that called the native in progress.
func (m *Machine) callLine() int { return int(m.callSite.Line) }

// describeTarget says where p points, in words that follow "it points".
func (m *Machine) describeTarget(p uint64) string {
	b := m.Space.At(p)
	switch {
	case b.Kind == memory.Nowhere:
		return "nowhere"
	case p != b.Base:
		return "into the middle of " + b.String()
	}
	return "to " + b.String()
}
