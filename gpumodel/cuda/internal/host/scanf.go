package host

import (
	"bytes"
	"fmt"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/errno"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/scan"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// This file has the natives of the scanf family. Package scan reads the values, and these store them. Unlike C, they
// know the arguments' types, so they notice one that does not fit its conversion. An argument that gets no value is not
// touched, and so stays unset if it was.

const stepsPerConversion = 20

// scanners are the natives whose arguments should be pointers, and which have their own finding for one that is not.
var scanners = []string{"scanf", "fscanf", "sscanf"}

// targets are the arguments after a format.
type targets struct {
	values []uint64
	types  []*ir.Type
}

// targetsAfter returns those of the native in progress.
func (m *Machine) targetsAfter(args []uint64, formatIndex int) targets {
	t := targets{values: args[formatIndex+1:]}
	for _, arg := range m.nativeCall.Args[formatIndex+1:] {
		t.types = append(t.types, arg.Type)
	}
	return t
}

// targetsIn returns those of a va_list, which does not know what its pointers point to.
func (m *Machine) targetsIn(list uint64) targets {
	values, kinds := m.variadicArgs(list)
	t := targets{values: values}
	for _, kind := range kinds {
		if kind.IsNumber() {
			t.types = append(t.types, ir.Basic(kind))
		} else {
			t.types = append(t.types, ir.PointerTo(ir.Basic(ir.Void)))
		}
	}
	return t
}

func (m *Machine) vfscanf(args []uint64) uint64 {
	return m.scanFile(args[0], args[1], m.targetsIn(args[2]))
}

func (m *Machine) vsscanf(args []uint64) uint64 {
	return m.scanText(args[0], args[1], m.targetsIn(args[2]))
}

func (m *Machine) scanf(args []uint64) uint64 {
	return m.scanFile(stdinFile, args[0], m.targetsAfter(args, 0))
}

func (m *Machine) fscanf(args []uint64) uint64 {
	return m.scanFile(args[0], args[1], m.targetsAfter(args, 1))
}

func (m *Machine) sscanf(args []uint64) uint64 {
	return m.scanText(args[0], args[1], m.targetsAfter(args, 1))
}

func (m *Machine) scanFile(handle, format uint64, to targets) uint64 {
	count := m.scan(m.inputOf(handle), format, to)
	m.noteEmptyInput(handle)
	return count
}

// scanText looks for the text's end only as it reads, so that taking numbers one by one from a long text is quick.
func (m *Machine) scanText(text, format uint64, to targets) uint64 {
	const pieceSize = 64
	all := m.bytesFrom(text)
	rest := all
	in := scan.Input{More: func() []byte {
		piece, _, _ := bytes.Cut(rest[:min(pieceSize, len(rest))], []byte{0})
		rest = rest[len(piece):]
		return piece
	}}
	count := m.scan(&in, format, to)
	m.chargeBytes(in.Consumed())
	m.useBytes(text, in.Consumed())
	return count
}

func (m *Machine) scan(in *scan.Input, format uint64, to targets) uint64 {
	next := 0
	count, err := in.Scanf(m.readText(format, noLimit), func(item scan.Item) {
		if next == len(to.values) {
			m.reportScanMismatch(item, crashes, "There are fewer arguments than conversions. Give each its own.")
			m.exitWith(exitSegfault)
		}
		m.storeItem(item, to.values[next], to.types[next])
		next++
	})
	if err != nil {
		token.Refuse(m.callSite, "%v of `scanf` is not supported by the simulator", err)
	}
	return uint64(count)
}

const crashes = "A real program crashes there, or overwrites other data."

func (m *Machine) reportScanMismatch(item scan.Item, outcome, cure string) {
	m.report(sim.Panic, m.callSite,
		"This format has no fitting argument for `%s`.\n%s\n%s", item.Conversion, outcome, cure)
}

// storeItem stores a value through an argument of some type.
func (m *Machine) storeItem(item scan.Item, p uint64, t *ir.Type) {
	m.untilPoll -= stepsPerConversion
	if item.OutOfRange {
		m.setErrno(errno.ERANGE)
	}
	if t.Kind != ir.Pointer {
		m.reportScanMismatch(item, crashes, fmt.Sprintf("The argument has the type `%v`, and is no address. "+
			"Put `&` before the variable, as in `scanf(\"%s\", &x)`.", t, item.Conversion))
		m.exitWith(exitSegfault)
	}
	target := t.Elem.Innermost()
	if fits(item, target) {
		copy(m.writable(p, uint64(len(item.Bytes))), item.Bytes)
		return
	}
	m.reportScanMismatch(item, "A real program gets garbage there, and may overwrite other data.", cureFor(target))
	// The variable counts as set, and its neighbours are spared, so that no other finding follows from this one.
	if target.Kind.IsScalar() {
		copy(m.writable(p, uint64(target.Size())), item.Bytes)
	}
}

// fits reports whether a value can be stored in an object of a type. A whole number may be narrower than its object,
// which works if the other bytes are zeros already. If they are unset, that has its own finding.
func fits(item scan.Item, target *ir.Type) bool {
	kind := target.Kind
	switch {
	case kind == ir.Void:
		return true
	case item.Class == scan.String:
		return kind.IsInteger() && target.Size() == 1
	case kind == ir.Struct: // It may be meant for the first member.
		return true
	case item.Class == scan.RealNumber:
		return kind.IsFloat() && target.Size() == len(item.Bytes)
	case item.Class == scan.WholeNumber:
		return kind.IsInteger() && target.Size() >= len(item.Bytes)
	case item.Class == scan.Characters:
		return kind.IsInteger()
	}
	return target.Size() == pointerSize
}

// conversionsByKind has the conversion that reads each kind of number.
var conversionsByKind = map[ir.Kind]string{
	ir.Char:      "%hhd",
	ir.SChar:     "%hhd",
	ir.UChar:     "%hhu",
	ir.Short:     "%hd",
	ir.UShort:    "%hu",
	ir.Int:       "%d",
	ir.UInt:      "%u",
	ir.Long:      "%ld",
	ir.ULong:     "%lu",
	ir.LongLong:  "%lld",
	ir.ULongLong: "%llu",
	ir.Float:     "%f",
	ir.Double:    "%lf",
}

func cureFor(target *ir.Type) string {
	fact := fmt.Sprintf("The argument points to the type `%v`. ", target)
	switch target.Kind {
	case ir.Pointer:
		return fact + "Pass a pointer as it is, with no `&` before it."
	case ir.Struct:
		return fact + "Read text into an array of `char`, or into a `std::string` with `>>`."
	case ir.Bool:
		return fact + "Read an `int` with `%d`, and assign that."
	}
	return fact + "Read such a number with `" + conversionsByKind[target.Kind] + "`, or change the variable's type."
}
