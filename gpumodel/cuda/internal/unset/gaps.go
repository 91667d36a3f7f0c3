package unset

import (
	"fmt"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/internal/prose"
)

// This file words the part of a finding that is about an array: which elements nothing wrote, why, and the cure.

// gaps says which part of the origin's memory nothing wrote and why, and gives the cure.
func (f Finding) gaps() (gaps, cure string) {
	o := f.Origin
	if o.Kind == SharedMemory {
		return "", "Shared memory starts undefined in every block. " +
			"Write each element that is read, those past the data's end too, then call `__syncthreads()`."
	}
	s := o.survey()
	switch {
	case s != nil && s.Unwritten == 0 && s.setBytes < s.bytes() && o.writer != nil:
		return fmt.Sprintf("`%s` wrote only some members of each element.", o.writer.Kernel),
			"Have the kernel write every member that is used, or call `cudaMemset` first."
	case s == nil || s.Unwritten == 0 && s.setBytes > 0:
		return "", o.firstValues()
	case s.setBytes == 0 && f.readAtOrigin() && o.Kind == Variable:
		return "", f.untouchedCure()
	case s.setBytes == 0:
		return fmt.Sprintf("No part of %s had been written.", f.whole()), f.untouchedCure()
	case f.Use == Output && s.elementSize == 1 && s.OnlyTail() && s.Unwritten == 1:
		return "Only the last byte was left unwritten.",
			"A string needs a `'\\0'` after its last character, so write one there. " +
				"If the bytes are no string, check why the last was left out."
	case o.fill.bytes == s.setBytes:
		return o.shortFill(s)
	case o.writer != nil:
		why, cure := s.Explain(o.writer.Launch)
		gaps = fmt.Sprintf("No thread of `%s` wrote %s", o.writer.Kernel, s.Elements())
		if o.hasParameterName() {
			gaps += " of `" + o.writer.Name + "`"
		}
		return gaps + ". " + why, cure
	case s.elementSize == 1:
		return fmt.Sprintf("Only %d of its %d bytes had been written.", s.setBytes, s.bytes()), o.firstValues()
	}
	return fmt.Sprintf("Nothing had written its %s.", s.Elements()), o.firstValues()
}

// whole names the origin's memory, after a sentence that has named it or an element of it.
func (f Finding) whole() string {
	if f.readAtOrigin() && f.OnDevice && f.Origin.hasParameterName() {
		return "`" + f.Origin.Memory.Name + "`"
	}
	return "that memory"
}

func (o *Origin) shortFill(s *survey) (gaps, cure string) {
	gaps = fmt.Sprintf("Line %d filled only %d of its %s.", o.fill.line, o.fill.bytes, prose.Count(s.bytes(), "byte"))
	if times := s.bytes() / o.fill.bytes; s.bytes()%o.fill.bytes == 0 && (times == 4 || times == 8) {
		return gaps, "That size counts bytes, so multiply the number of elements by `sizeof` the element."
	}
	return gaps, "Make that size cover all that is read: the number of elements times `sizeof` the element."
}

// untouchedCure is the cure for memory of which no byte was written.
func (f Finding) untouchedCure() string {
	o := f.Origin
	switch {
	case o.Kind != DeviceMemory && o.copiedAt != 0:
		return "Give it its values before that copy. " + o.firstValues()
	case o.Kind != DeviceMemory && !f.OnDevice && f.Use != Arithmetic:
		return o.firstValues() + " If it is meant to hold a kernel's results, copy them back with `cudaMemcpy`."
	case o.Kind != DeviceMemory:
		return o.firstValues()
	case f.OnDevice:
		return "Before the launch, copy the data there with `cudaMemcpy(…, cudaMemcpyHostToDevice)`, " +
			"or call `cudaMemset` to start from zero."
	}
	return "Check that the kernel's results go to this array and not to another, " +
		"that its guard lets threads through, and that the copy comes after the launch."
}

// firstValues says how to give a kind of memory its first values.
func (o *Origin) firstValues() string {
	switch o.Kind {
	case Variable:
		if o.Type.Kind == ir.Struct {
			return "Set each member before it is used: in the constructor if there is one, " +
				"or with `= {}` to start from zeros."
		}
		return "A local array does not start as zeros. Write each element before it is used, or declare it with " +
			"`= {}`. In a kernel each thread has its own, unless it is declared `__shared__`."
	case DeviceMemory:
		return "`cudaMalloc` does not clear memory. Write each element before it is used, or call `cudaMemset` first."
	}
	return "Such memory does not start as zeros. Write each element before it is used, or call `memset` first."
}
