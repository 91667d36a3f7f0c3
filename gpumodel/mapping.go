package gpumodel

import (
	"fmt"

	"github.com/warpbook/warpbook/internal/prose"
)

// Mapping lays a launch over an array, a thread for each element: along each
// axis, a thread stands at blockIdx × blockDim + threadIdx.
type Mapping struct {
	Launch Launch `json:"launch"`
	Data   Dim3   `json:"data"` // X is the width, Y the height and Z the depth
	// ColumnMajor says that y runs fastest in memory, then x, then z. Otherwise
	// the data is row-major, as in C: x, then y, then z.
	ColumnMajor bool `json:"column_major"`
}

// Over lays the launch over a row-major array of that size.
func (l Launch) Over(data Dim3) Mapping { return Mapping{Launch: l, Data: data} }

// WithColumnMajor returns the mapping for an array stored column by column.
func (m Mapping) WithColumnMajor() Mapping {
	m.ColumnMajor = true
	return m
}

// Placement ties a thread to its element.
type Placement struct {
	Mapping  Mapping `json:"-"`
	Thread   Thread  `json:"thread"`
	Warp     int     `json:"warp"` // within its block
	Lane     int     `json:"lane"`
	Position Dim3    `json:"position"`          // in the data, along each axis
	Inside   bool    `json:"inside"`            // false for a thread past the end
	Index    int     `json:"index"`             // of the element in memory; -1 if not Inside
	Warning  string  `json:"warning,omitempty"` // if Index would overflow CUDA's int
}

// ElementOf returns the element that a thread takes.
func (m Mapping) ElementOf(blockIdx, threadIdx Dim3) (Placement, error) {
	if err := m.validate(); err != nil {
		return Placement{}, err
	}
	grid, block := m.Launch.Grid, m.Launch.Block
	if !grid.contains(blockIdx) {
		return Placement{}, outsideError("block", blockIdx, "grid", grid)
	}
	if !block.contains(threadIdx) {
		return Placement{}, outsideError("thread", threadIdx, "block", block)
	}
	inBlock := block.flatten(threadIdx)
	position := Dim3{
		X: blockIdx.X*block.X + threadIdx.X,
		Y: blockIdx.Y*block.Y + threadIdx.Y,
		Z: blockIdx.Z*block.Z + threadIdx.Z,
	}
	p := Placement{
		Mapping:  m,
		Thread:   Thread{ThreadIdx: threadIdx, BlockIdx: blockIdx, BlockDim: block, GridDim: grid},
		Warp:     inBlock / WarpSize,
		Lane:     inBlock % WarpSize,
		Position: position,
		Inside:   m.Data.contains(position),
		Index:    -1,
	}
	if !p.Inside {
		return p, nil
	}
	p.Index = m.indexOf(position)
	if p.Index == tooMany {
		return Placement{}, fmt.Errorf("the index of element %v of %s does not fit in 64 bits; no memory is that large",
			position, m.Data.Shape())
	}
	p.Warning = overflowWarning("This index", p.Index)
	return p, nil
}

// ThreadAt returns the thread that takes the element at a position.
func (m Mapping) ThreadAt(position Dim3) (Placement, error) {
	if err := m.validate(); err != nil {
		return Placement{}, err
	}
	if !m.Data.contains(position) {
		return Placement{}, outsideError("element", position, "data", m.Data)
	}
	block := m.Launch.Block
	if span := m.Launch.span(); !span.contains(position) {
		return Placement{}, fmt.Errorf("no thread takes element %s: %s reaches only %s; %s covers the data",
			position.formatPosition(m.rank()), m.Launch.CUDA(), span.Shape(), Cover(m.Data, block).CUDA())
	}
	blockIdx := Dim3{position.X / block.X, position.Y / block.Y, position.Z / block.Z}
	threadIdx := Dim3{position.X % block.X, position.Y % block.Y, position.Z % block.Z}
	return m.ElementOf(blockIdx, threadIdx)
}

// ThreadOf returns the thread that takes the element at an index in memory.
func (m Mapping) ThreadOf(index int) (Placement, error) {
	if err := m.validate(); err != nil {
		return Placement{}, err
	}
	if index < 0 || index >= m.Data.Count() {
		return Placement{}, fmt.Errorf("there is no element %d: the indices of %s elements run from 0 to %d",
			index, m.Data.Shape(), m.Data.Count()-1)
	}
	return m.ThreadAt(m.positionOf(index))
}

// indexOf returns the index in memory of the element at a position.
func (m Mapping) indexOf(position Dim3) int {
	stored := m.inMemoryOrder(m.Data)
	return stored.flatten(m.inMemoryOrder(position))
}

// positionOf is the inverse of indexOf.
func (m Mapping) positionOf(index int) Dim3 {
	stored := m.inMemoryOrder(m.Data)
	return m.inMemoryOrder(stored.unflatten(index))
}

// inMemoryOrder puts the fastest axis first. It is its own inverse.
func (m Mapping) inMemoryOrder(d Dim3) Dim3 {
	if m.ColumnMajor {
		d.X, d.Y = d.Y, d.X
	}
	return d
}

// rank is the number of axes that the data or the launch uses.
func (m Mapping) rank() int { return max(m.Data.rank(), m.Launch.span().rank()) }

func (m Mapping) validate() error {
	if m.Data.Count() == 0 {
		return fmt.Errorf("data of size %v has no elements: %s", m.Data, everyAxisPositive)
	}
	if span := m.Launch.span(); max(span.X, span.Y, span.Z, m.Launch.Block.Count()) == tooMany {
		return fmt.Errorf("the threads of %s cannot be numbered in 64 bits; no card takes such a launch",
			m.Launch.CUDA())
	}
	return m.Launch.checkHasThreads()
}

// outsideError says that what, at a position, lies outside the whole that it is a part of.
func outsideError(what string, position Dim3, whole string, size Dim3) error {
	last := Dim3{size.X - 1, size.Y - 1, size.Z - 1}
	return fmt.Errorf("there is no %s %v: the %s is %s, and positions count from 0, so the last is %v",
		what, position, whole, size.Shape(), last)
}

func (m Mapping) String() string { return m.explain().String() }

// Markdown explains how the launch fits the data, for a notebook.
func (m Mapping) Markdown() string { return m.explain().Markdown() }

func (m Mapping) explain() *prose.Doc {
	guard, err := m.Guard()
	if err != nil {
		var doc prose.Doc
		doc.Say("%s.", prose.Capital(err.Error()))
		return &doc
	}
	return guard.explain()
}

func (p Placement) String() string { return p.explain().String() }

// Markdown shows the working for a notebook.
func (p Placement) Markdown() string { return p.explain().Markdown() }

func (p Placement) explain() *prose.Doc {
	var doc prose.Doc
	rank := p.Mapping.rank()
	thread := prose.Capital(p.Thread.String())
	if p.Inside {
		doc.Lead("%s takes element %d.", thread, p.Index)
	} else {
		doc.Lead("%s stands at %s, outside the %s elements: a guard must stop it.",
			thread, p.Position.formatPosition(rank), p.Mapping.Data.Shape())
	}
	var steps []string
	for axis := range rank {
		steps = append(steps, p.coordinateWorking(axis))
	}
	if p.Inside && rank > 1 {
		steps = append(steps, p.indexWorking(rank))
	}
	inBlock := p.Warp*WarpSize + p.Lane
	steps = append(steps,
		fmt.Sprintf("It is number %d in its block, so it is lane %d of warp %d.", inBlock, p.Lane, p.Warp))
	doc.List(steps...)
	doc.Lines(p.Warning)
	return &doc
}

// coordinateWorking works out the thread's position along one axis.
func (p Placement) coordinateWorking(axis int) string {
	t := p.Thread
	formula := fmt.Sprintf("%[1]s = blockIdx.%[1]s × blockDim.%[1]s + threadIdx.%[1]s", axisNames[axis])
	return fmt.Sprintf("%s = %d × %d + %d = %d",
		formula, t.BlockIdx.axes()[axis], t.BlockDim.axes()[axis], t.ThreadIdx.axes()[axis], p.Position.axes()[axis])
}

// indexWorking works out the index in memory from a position of two or three axes.
func (p Placement) indexWorking(rank int) string {
	m := p.Mapping
	var formula string
	switch {
	case rank == 2 && m.ColumnMajor:
		formula = "Column-major index = x × height + y"
	case rank == 2:
		formula = "Row-major index = y × width + x"
	case m.ColumnMajor:
		formula = "Column-major index = (z × width + x) × height + y"
	default:
		formula = "Row-major index = (z × height + y) × width + x"
	}
	at := m.inMemoryOrder(p.Position)
	size := m.inMemoryOrder(m.Data)
	if rank == 2 {
		return fmt.Sprintf("%s = %d × %d + %d = %d", formula, at.Y, size.X, at.X, p.Index)
	}
	return fmt.Sprintf("%s = (%d × %d + %d) × %d + %d = %d", formula, at.Z, size.Y, at.Y, size.X, at.X, p.Index)
}
