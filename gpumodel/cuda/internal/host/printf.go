package host

import (
	"math"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/format"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// This file has the natives of the printf family. Package format expands their formats.

func (m *Machine) printf(args []uint64) uint64 {
	return m.print(stdoutFile, m.expandFormat(args, 0))
}

func (m *Machine) fprintf(args []uint64) uint64 {
	file := args[0]
	return m.print(file, m.expandFormat(args, 1))
}

func (m *Machine) sprintf(args []uint64) uint64 {
	to := args[0]
	return m.writeText(to, math.MaxInt64, m.expandFormat(args, 1))
}

func (m *Machine) snprintf(args []uint64) uint64 {
	to := args[0]
	capacity := args[1]
	return m.writeText(to, capacity, m.expandFormat(args, 2))
}

func (m *Machine) vfprintf(args []uint64) uint64 {
	file := args[0]
	values, kinds := m.variadicArgs(args[2])
	return m.print(file, m.expand(args[1], values, kinds))
}

func (m *Machine) vsnprintf(args []uint64) uint64 {
	to := args[0]
	capacity := args[1]
	values, kinds := m.variadicArgs(args[3])
	return m.writeText(to, capacity, m.expand(args[2], values, kinds))
}

// expandFormat expands the format in args[formatIndex] with the arguments after it.
func (m *Machine) expandFormat(args []uint64, formatIndex int) []byte {
	return m.expand(args[formatIndex], args[formatIndex+1:], m.argKinds[formatIndex+1:])
}

// expand expands the format at an address. The text lasts until the next call.
func (m *Machine) expand(formatAt uint64, values []uint64, kinds []ir.Kind) []byte {
	rest := format.Args{Values: values, Kinds: kinds, Text: m.readText, Extension: m.formatExtension}
	m.formatted = format.Append(m.formatted[:0], m.readText(formatAt, noLimit), &rest)
	if rest.Mismatch != "" {
		m.report(sim.Panic, m.callSite,
			"This format has no fitting argument for `%s`.\n%s", rest.Mismatch, rest.Advice())
	}
	m.untilPoll -= len(m.formatted) // formatting costs a step for each byte
	return m.formatted
}

// formatExtension has %m, which is the text for errno, and stops the program at any other.
func (m *Machine) formatExtension(conversion string) string {
	if !strings.HasSuffix(conversion, "m") {
		token.Refuse(m.callSite, "the conversion `%s` of `printf` is not supported by the simulator; "+
			"if a percent sign was meant, write `%%%%`", conversion)
	}
	return m.errno().String()
}
