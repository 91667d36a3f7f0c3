package assignment

// This file reads a program's solution, starter and harness, and finds how they are joined.

import (
	"fmt"
	"path"
	"regexp"
	"slices"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/lazy"
	"github.com/warpbook/warpbook/internal/usertext"
)

// nameOfCode returns the name of a setting's file, or else some words for it.
func (r entryReader) nameOfCode(setting, words string) string {
	if setting == "" || isCode(setting) {
		return words
	}
	return path.Base(cleanName(setting))
}

func (p *programReader) readSources() (err error) {
	setting := &p.rules.Setting
	setting.ID = p.ID
	setting.StarterName = p.ID + ".cu"
	if p.solution, err = p.code("solution", p.Solution); err != nil {
		return err
	}
	if setting.Starter, err = p.code("starter", p.Starter); err != nil {
		return err
	}
	if setting.Starter == "" {
		setting.Starter = usualStarter
	}
	if setting.IsStarter(p.solution) {
		return p.errorf("starter", "the starter is the same as the solution, and students would be given it")
	}
	programs := slices.DeleteFunc(slices.Clone(p.entries), func(e entry) bool { return !e.isProgram() })
	setting.IsOnly = len(programs) == 1
	if err := p.readHarness(); err != nil {
		return err
	}
	setting.Entries = p.entryFunctions()
	return nil
}

var quotedInclude = lazy.Pattern(`(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"`)

func (p *programReader) readHarness() error {
	names, isList := p.Harness.([]any)
	if !isList && p.Harness != nil {
		names = []any{p.Harness}
	}
	setting := &p.rules.Setting
	answerNames := []string{p.nameOfCode(p.Solution, ""), p.nameOfCode(p.Starter, ""), setting.StarterName}
	for _, name := range names {
		file, err := p.folder.read(fmt.Sprint(name))
		if err == nil {
			err = p.whyNotGiven(file)
		}
		if err != nil {
			return p.errorf("harness", "%v", err)
		}
		text := p.variant.fill(usertext.Decode(file.Data))
		setting.Harness = append(setting.Harness, cudalab.File{Name: file.Name, Data: []byte(text)})
		for _, match := range quotedInclude().FindAllStringSubmatch(dialect.WithoutComments(text), -1) {
			if slices.Contains(answerNames, path.Base(match[1])) {
				setting.IncludedAs = path.Join(path.Dir(file.Name), match[1])
				setting.StarterName = path.Base(match[1])
			}
		}
	}
	return nil
}

// entryFunctions returns the functions that an answer is known by.
func (p *programReader) entryFunctions() (entries []string) {
	if len(p.rules.Harness) == 0 {
		if p.rules.IsOnly {
			return []string{"main"}
		}
		return nil
	}
	var harness string
	for _, file := range p.rules.Harness {
		harness += dialect.WithoutComments(string(file.Data)) + "\n"
	}
	harnessOwn := trial.FunctionsIn(harness)
	for _, name := range trial.FunctionsIn(p.solution) {
		isNamed := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`).MatchString(harness)
		if isNamed && !slices.Contains(harnessOwn, name) {
			entries = append(entries, name)
		}
	}
	return entries
}
