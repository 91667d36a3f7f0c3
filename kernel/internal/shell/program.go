package shell

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/interp"

	"github.com/warpbook/warpbook/gpumodel/cuda"
)

// isBuilt reports whether a word names something that a compiler made. As in any shell, it must have a slash.
func (c *call) isBuilt(word string) bool {
	return strings.Contains(word, "/") && c.shell.folder.artifact(c.path(word)) != nil
}

// runProgram runs what a compiler made.
func runProgram(c *call) error {
	built := c.shell.folder.artifact(c.path(c.name))
	if built.program == nil {
		return fmt.Errorf("%s is an object; link it into a program, as in: nvcc %[1]s -o x", c.name)
	}
	c.noteOnVariables(built)
	status, err := c.shell.start(c.dir, Job{
		Program: built.program,
		Card:    c.shell.cardFor(built.capabilities),
		Options: cuda.Options{Name: c.name, Args: c.args, Stdin: c.stdin, Stdout: c.stdout, Stderr: c.stderr},
		Profile: c.profile,
	})
	if err == nil && uint8(status) != 0 {
		return interp.ExitStatus(status)
	}
	return err
}

// noteOnVariables warns of a variable that was set for a program which looks for it, and will not find it.
func (c *call) noteOnVariables(built *artifact) {
	for name, variable := range c.env.Each {
		asksForIt := func(s source) bool { return strings.Contains(s.text, `getenv("`+name+`"`) }
		if variable.Exported && slices.ContainsFunc(built.sources, asksForIt) {
			c.shell.note("A program has no environment here, so `getenv` does not find %s. "+
				"Pass it as an argument.", name)
		}
	}
}

// start runs a job in the folder dir.
func (s *Shell) start(dir string, job Job) (status int, err error) {
	files, current, err := s.folder.contents(dir)
	if err != nil {
		return 0, err
	}
	job.Options.Files = files.MountedAt(s.folder.mount, current)
	done := s.folder.watch(dir)
	defer done()
	return s.options.Execute(job)
}

// profile is nvprof, ncu and nsys.
func profile(c *call) error {
	c.profile = true
	return c.runUnderTool("the simulator counts what each line of a kernel does, and draws that. " +
		"It measures no times, but estimates them, and writes no report")
}

// sanitize is compute-sanitizer and cuda-memcheck.
func sanitize(c *call) error {
	return c.runUnderTool("the simulator checks every run for bad accesses, races, barriers and unset values, " +
		"and prints what it finds")
}

// runUnderTool passes over a tool's own options, and runs the program that follows them.
func (c *call) runUnderTool(standIn string) error {
	start := c.programAmongArguments()
	if start < 0 {
		c.shell.note("Skipped `%s`, which is not here. In front of a program that nvcc built, %s.", c.name, standIn)
		return nil
	}
	c.shell.note("`%s` is not here. In its place %s.", c.name, standIn)
	words := slices.Clone(c.args[start:])
	if !strings.Contains(words[0], "/") {
		words[0] = "./" + words[0] // The tools look in the current folder too.
	}
	return c.run(words)
}

// programAmongArguments returns the index of the word that names a program, whether or not it is there, or -1.
func (c *call) programAmongArguments() int {
	takeFile := []string{"-o", "--output", "--export", "--export-profile", "--log-file", "-i", "--import", "-k"}
	for i, word := range c.args {
		if i > 0 && slices.Contains(takeFile, c.args[i-1]) {
			continue
		}
		isReport := strings.HasSuffix(word, "rep") || strings.HasSuffix(word, ".sqlite")
		if c.shell.folder.artifact(c.path(word)) != nil || strings.HasPrefix(word, "./") && !isReport {
			return i
		}
	}
	return -1
}
