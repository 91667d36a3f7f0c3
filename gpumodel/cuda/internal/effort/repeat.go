package effort

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// A compiler keeps what it has loaded, and does not load it again until something may have changed it.

// A keptLoad is one that is still good.
type keptLoad struct {
	object *ir.Expr
	where  region
	value  value
}

// maxKept bounds the search.
const maxKept = 16

func (r *reader) keep(load keptLoad) {
	if !load.object.Pure() || load.object.Type.Volatile {
		return
	}
	// The list is copied, since an if holds on to the one that it began with.
	r.kept = append(slices.Clone(r.kept[max(len(r.kept)-maxKept, 0):]), load)
}

func (r *reader) findKept(object *ir.Expr) (x value, found bool) {
	i := slices.IndexFunc(r.kept, func(load keptLoad) bool { return load.object.IsWrittenLike(object) })
	if i < 0 {
		return value{}, false
	}
	return r.kept[i].value, true
}

func (r *reader) dropKept(isStale func(keptLoad) bool) {
	if slices.ContainsFunc(r.kept, isStale) {
		r.kept = slices.DeleteFunc(slices.Clone(r.kept), isStale)
	}
}

// arm reads a branch of an if or the body of a switch. What it loads is not there for the code after it.
func (r *reader) arm(s *ir.Stmt) {
	before := r.kept
	r.stmt(s)
	r.dropKept(func(load keptLoad) bool { return !slices.Contains(before, load) })
}

func mentions(e *ir.Expr, v *ir.Var) bool {
	return e.Var == v || slices.ContainsFunc(e.Args, func(operand *ir.Expr) bool { return mentions(operand, v) })
}

// hasLoadWithin reports whether finding an object takes a load, whose value a store may change too.
func hasLoadWithin(object *ir.Expr) bool {
	return slices.ContainsFunc(object.Args, func(e *ir.Expr) bool {
		return e.Op == ir.Deref || e.Op == ir.Variable && !e.IsRegister() || hasLoadWithin(e)
	})
}
