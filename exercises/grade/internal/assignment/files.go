package assignment

// A program's data files are of two sorts. Students get those that a visible case uses, and every run may read them. A
// file that only hidden cases use is kept back, and only those cases' runs may read it. Otherwise an answer could print
// it in a visible case, whose feedback comes before the deadline. The solution's runs show which is which.

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/usertext"
)

// readFiles gives every case all of the files, for the solution's runs.
func (p *programReader) readFiles() error {
	for _, listed := range p.Files {
		names, err := p.folder.list(listed)
		if err != nil {
			return p.errorf("files", "%v", err)
		}
		for _, name := range names {
			file, err := p.folder.read(name)
			if err == nil {
				err = p.whyNotGiven(file)
			}
			if err != nil {
				return p.errorf("files", "%v", err)
			}
			isListed := func(f cudalab.File) bool { return f.Name == name }
			if !slices.ContainsFunc(p.rules.Files, isListed) {
				p.rules.Files = append(p.rules.Files, file)
			}
		}
	}
	return nil
}

// whyNotGiven refuses a file that students must not have, under whatever name.
func (p *programReader) whyNotGiven(file cudalab.File) error {
	const wayOut = "and students would be given it; name only what a run needs"
	if file.Name == p.folder.ownName || file.Name == p.rosterName || string(file.Data) == p.source.Text {
		return fmt.Errorf("this takes in %s, %s", file.Name, wayOut)
	}
	for _, e := range p.entries {
		if e.Solution == "" || isCode(e.Solution) {
			continue
		}
		solution, err := p.folder.read(e.Solution) // An error is for its own exercise to report.
		isSimilar := err == nil && len(file.Data) <= 4*len(solution.Data)
		if isSimilar && dialect.Bare(usertext.Decode(solution.Data)) == dialect.Bare(usertext.Decode(file.Data)) {
			return fmt.Errorf("%s is the solution of %s, %s", file.Name, e.ID, wayOut)
		}
	}
	return nil
}

// keepFilesApart moves to the hidden cases the files that only they use. Of a folder's files, it leaves out the data
// that no case uses, which may well be the expected results.
func (p *programReader) keepFilesApart() {
	const shown = 4
	var public []cudalab.File
	var unused []string
	for _, file := range p.rules.Files {
		users := p.casesUsing(file.Name)
		isVisible := slices.ContainsFunc(users, func(i int) bool { return p.rules.Cases[i].Visible })
		isIncluded := slices.Contains(p.uses[0].Included, file.Name) || dialect.IsHeader(file.Name)
		isNamedAlone := slices.ContainsFunc(p.Files, func(listed string) bool { return cleanName(listed) == file.Name })
		switch {
		case isVisible || isIncluded:
			public = append(public, file)
			p.doubtHeader(file)
		case users == nil && len(p.variant) > 0: // It may be for another variant's hidden case.
		case users == nil && isNamedAlone:
			public = append(public, file)
		case users == nil:
			unused = append(unused, file.Name)
		default:
			for _, i := range users {
				p.rules.Cases[i].Files = append(p.rules.Cases[i].Files, file)
			}
		}
	}
	p.rules.Files = public
	if unused != nil {
		p.doubt("files", "no case uses %s, so students and their programs do not get %s; "+
			"a file that they should have must be listed by its own name",
			prose.JoinSome(unused, shown), prose.Agree(len(unused), "it", "them"))
	}
}

// doubtHeader warns of one that seems to be a part of the solution.
func (p *programReader) doubtHeader(file cudalab.File) {
	if !slices.Contains(p.uses[0].Included, file.Name) || !bytes.Contains(file.Data, []byte("__global__")) {
		return
	}
	name := path.Base(file.Name)
	includesIt := func(f cudalab.File) bool { return bytes.Contains(f.Data, []byte(name)) }
	if !strings.Contains(p.rules.Starter, name) && !slices.ContainsFunc(p.rules.Harness, includesIt) {
		p.doubt("files", "students get %s, which has a kernel, and which only the solution includes; "+
			"if that is a part of the answer, move it into the solution's file", file.Name)
	}
}

// casesUsing returns the indices of the cases that name a file, or on which the solution reads it.
func (p *programReader) casesUsing(name string) (users []int) {
	isFile := func(arg string) bool { return cleanName(arg[strings.IndexByte(arg, '=')+1:]) == name }
	for i, c := range p.rules.Cases {
		isNamed := slices.ContainsFunc(c.Args, isFile) || isFile(p.Cases[i].StdinFile)
		if isNamed || slices.Contains(p.uses[i].Opened, name) {
			users = append(users, i)
		}
	}
	return users
}
