package shell

// This file builds and runs programs whose sources are cells, as the plug-in nvcc4jupyter does. A cell is a program of
// its own, unless it is saved in a group, whose files are compiled together. Every program also gets the files of the
// group called "shared". Groups are kept in memory.

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/internal/dialect"
)

const sharedGroup = "shared"

// A group has the text of each of its files, by name.
type group map[string]string

// CellOptions say how to build and run a program from cells.
type CellOptions struct {
	Card      string   // "" for the notebook's, or the one that the compiler's options ask for
	Compiler  []string // options of nvcc
	Arguments []string // for main
	Profile   bool
	Lines     bool
	Accesses  bool
	Compare   bool
	KeepGoing bool
	Step      *cuda.Step // or nil
}

// RunCell runs one cell as a program. Messages call it by name.
func (s *Shell) RunCell(name, text string, options CellOptions) error {
	return s.runFiles(group{name: text}, options)
}

// SaveInGroup adds a file to a group, or replaces it.
func (s *Shell) SaveInGroup(groupName, name, text string) error {
	if strings.ContainsAny(name, `/\`) || !dialect.IsHeader(name) && path.Ext(name) != ".cu" {
		return fmt.Errorf("a group's file needs a name with no folder that ends in .cu or .h, and not %q", name)
	}
	if s.groups[groupName] == nil {
		s.groups[groupName] = group{}
	}
	s.groups[groupName][name] = text
	return nil
}

// DeleteGroup forgets a group's files.
func (s *Shell) DeleteGroup(name string) { delete(s.groups, name) }

// RunGroup runs a group's files as one program.
func (s *Shell) RunGroup(name string, options CellOptions) error {
	hasSource := slices.ContainsFunc(slices.Collect(maps.Keys(s.groups[name])), func(file string) bool {
		return !dialect.IsHeader(file)
	})
	if !hasSource {
		return fmt.Errorf("the group %q has no .cu file; first run a cell that opens with "+
			"%%%%cuda_group_save -g %[1]s -n main.cu", name)
	}
	return s.runFiles(s.groups[name], options)
}

func (s *Shell) runFiles(own group, options CellOptions) error {
	s.followProcess()
	var flags compilerFlags
	if err := flags.parse(options.Compiler); err != nil {
		return err
	}
	for _, note := range flags.notes {
		s.note("%s", note)
	}
	r := newRecipe(s.dir, flags)
	headers := s.addFiles(&r, own, flags.defines)
	for _, input := range flags.inputs {
		part, err := s.recipeOf(s.dir, flags, input)
		if err != nil {
			return err
		}
		r.add(part)
	}
	program, err := s.compile(s.dir, r, headers...)
	if err != nil {
		return err
	}
	if !program.HasMain() {
		fmt.Fprintf(s.options.Stdout, "%v. Add a main to run it.\n", program)
		return nil
	}
	if options.Card == "" {
		options.Card = s.cardFor(r.capabilities)
	}
	_, err = s.start(s.dir, Job{
		Program: program,
		Card:    options.Card,
		Options: cuda.Options{
			Args:   options.Arguments,
			Stdout: s.options.Stdout,
			Stderr: s.options.Stderr,
			Step:   options.Step,
		},
		Profile:   options.Profile,
		Lines:     options.Lines,
		Accesses:  options.Accesses,
		Compare:   options.Compare,
		KeepGoing: options.KeepGoing,
	})
	return err
}

// addFiles puts a group's sources in a recipe, then the shared ones, and returns their headers.
// All of them seem to lie in the current folder.
func (s *Shell) addFiles(r *recipe, own group, defines []string) (headers []source) {
	shared := maps.Clone(s.groups[sharedGroup])
	maps.DeleteFunc(shared, func(name, _ string) bool {
		_, hidden := own[name]
		return hidden
	})
	for _, files := range []group{own, shared} {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			file := source{path: path.Join(s.dir, name), text: files[name], defines: defines}
			if dialect.IsHeader(name) {
				headers = append(headers, file)
			} else {
				r.sources = append(r.sources, file)
			}
		}
	}
	if headers != nil {
		r.includeDirs = append(r.includeDirs, s.dir) // so that <name.h> finds them too
	}
	return headers
}
