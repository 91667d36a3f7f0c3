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
	Position Dim3    `json:"position"`
	Inside   bool    `json:"inside"`            // false for a thread past the end
	Index    int     `json:"index"`             // of the element in memory; -1 if not Inside
	Warning  string  `json:"warning,omitempty"` // if Index would overflow CUDA's int
}

// ElementOf returns the element that a thread takes.
func (m Mapping) ElementOf(blockIdx, threadIdx Dim3) (Placement, error) {
	l := m.Launch
	switch err := m.validate(); {
	case err != nil:
		return Placement{}, err
	case !l.Grid.contains(blockIdx):
		return Placement{}, outside("block", blockIdx, "grid", l.Grid)
	case !l.Block.contains(threadIdx):
		return Placement{}, outside("thread", threadIdx, "block", l.Block)
	}
	inBlock := l.Block.flatten(threadIdx)
	p := Placement{Mapping: m, Thread: Thread{threadIdx, blockIdx, l.Block, l.Grid}, Warp: inBlock / WarpSize, Lane: inBlock % WarpSize, Index: -1}
	p.Position = Dim3{blockIdx.X*l.Block.X + threadIdx.X, blockIdx.Y*l.Block.Y + threadIdx.Y, blockIdx.Z*l.Block.Z + threadIdx.Z}
	if p.Inside = m.Data.contains(p.Position); p.Inside {
		if p.Index = m.inMemoryOrder(m.Data).flatten(m.inMemoryOrder(p.Position)); p.Index == tooMany {
			return Placement{}, fmt.Errorf("the index of element %v of %s does not fit in 64 bits; no memory is that large", p.Position, m.Data.Shape())
		}
		p.Warning = overflowWarning("This index", p.Index)
	}
	return p, nil
}

// ThreadAt returns the thread that takes the element at a position.
func (m Mapping) ThreadAt(position Dim3) (Placement, error) {
	l := m.Launch
	switch err := m.validate(); {
	case err != nil:
		return Placement{}, err
	case !m.Data.contains(position):
		return Placement{}, outside("element", position, "data", m.Data)
	case !l.span().contains(position):
		return Placement{}, fmt.Errorf("no thread takes element %s: %s reaches only %s; %s covers the data",
			position.position(m.rank()), l.CUDA(), l.span().Shape(), Cover(m.Data, l.Block).CUDA())
	}
	return m.ElementOf(Dim3{position.X / l.Block.X, position.Y / l.Block.Y, position.Z / l.Block.Z},
		Dim3{position.X % l.Block.X, position.Y % l.Block.Y, position.Z % l.Block.Z})
}

// ThreadOf returns the thread that takes the element at an index in memory.
func (m Mapping) ThreadOf(index int) (Placement, error) {
	if err := m.validate(); err != nil {
		return Placement{}, err
	}
	if index < 0 || index >= m.Data.Count() {
		return Placement{}, fmt.Errorf("there is no element %d: the indices of %s elements run from 0 to %d", index, m.Data.Shape(), m.Data.Count()-1)
	}
	return m.ThreadAt(m.inMemoryOrder(m.inMemoryOrder(m.Data).unflatten(index)))
}

// inMemoryOrder puts the fastest axis first. It is its own inverse.
func (m Mapping) inMemoryOrder(d Dim3) Dim3 {
	if m.ColumnMajor {
		d.X, d.Y = d.Y, d.X
	}
	return d
}

func (m Mapping) rank() int { return max(m.Data.rank(), m.Launch.span().rank()) }

func (m Mapping) validate() error {
	if m.Data.Count() == 0 {
		return fmt.Errorf("data of size %v has no elements: every axis must be at least 1, which gpumodel.Dim sees to for unused ones", m.Data)
	}
	if span := m.Launch.span(); max(span.X, span.Y, span.Z, m.Launch.Block.Count()) == tooMany {
		return fmt.Errorf("the threads of %s cannot be numbered in 64 bits; no card takes such a launch", m.Launch.CUDA())
	}
	return m.Launch.hasThreads()
}

func outside(what string, position Dim3, whole string, size Dim3) error {
	return fmt.Errorf("there is no %s %v: the %s is %s, and positions count from 0, so the last is %v",
		what, position, whole, size.Shape(), Dim3{size.X - 1, size.Y - 1, size.Z - 1})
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
	t, m, rank := p.Thread, p.Mapping, p.Mapping.rank()
	if p.Inside {
		doc.Lead("%s takes element %d.", prose.Capital(t.String()), p.Index)
	} else {
		doc.Lead("%s stands at %s, outside the %s elements: a guard must stop it.", prose.Capital(t.String()), p.Position.position(rank), m.Data.Shape())
	}
	var steps []string
	for axis, name := range axisNames[:rank] {
		steps = append(steps, fmt.Sprintf("%[1]s = blockIdx.%[1]s × blockDim.%[1]s + threadIdx.%[1]s = %d × %d + %d = %d",
			name, t.BlockIdx.axes()[axis], t.BlockDim.axes()[axis], t.ThreadIdx.axes()[axis], p.Position.axes()[axis]))
	}
	if p.Inside && rank > 1 {
		steps = append(steps, p.indexWorking(rank))
	}
	doc.List(append(steps, fmt.Sprintf("It is number %d in its block, so it is lane %d of warp %d.", p.Warp*WarpSize+p.Lane, p.Lane, p.Warp))...)
	doc.Lines(p.Warning)
	return &doc
}

func (p Placement) indexWorking(rank int) string {
	at, size := p.Mapping.inMemoryOrder(p.Position), p.Mapping.inMemoryOrder(p.Mapping.Data)
	order, fast, slow, fastSize, slowSize := "Row-major", "x", "y", "width", "height"
	if p.Mapping.ColumnMajor {
		order, fast, slow, fastSize, slowSize = "Column-major", slow, fast, slowSize, fastSize
	}
	if rank == 2 {
		return fmt.Sprintf("%s index = %s × %s + %s = %d × %d + %d = %d", order, slow, fastSize, fast, at.Y, size.X, at.X, p.Index)
	}
	return fmt.Sprintf("%s index = (z × %s + %s) × %s + %s = (%d × %d + %d) × %d + %d = %d",
		order, slowSize, slow, fastSize, fast, at.Z, size.Y, at.Y, size.X, at.X, p.Index)
}
