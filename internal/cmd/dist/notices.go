package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const preamble = `warpbook is built with the software below, each part under its own licence.

It also embeds Apache ECharts 4.1.0, by way of github.com/go-echarts/statsview.
Copyright The Apache Software Foundation. It is under the Apache License, Version 2.0:
https://www.apache.org/licenses/LICENSE-2.0
`

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)

// module is somebody else's code that is linked in.
type module struct {
	name string // its path and version
	dir  string // where its source is
}

// licenceNotices gathers the licence files of Go and of every module linked in.
func licenceNotices(target string) ([]byte, error) {
	modules, err := linkedModules(target)
	if err != nil {
		return nil, err
	}
	rule := strings.Repeat("=", 78)
	notices := []byte(preamble)
	for _, m := range modules {
		paths := licencesIn(m.dir)
		if len(paths) == 0 {
			return nil, fmt.Errorf("%s has no licence file, so it cannot be shipped", m.name)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			notices = fmt.Appendf(notices, "\n%s\n%s (%s)\n\n%s", rule, m.name, filepath.Base(path), text)
		}
	}
	return notices, nil
}

// linkedModules returns Go itself and the program's dependencies, sorted by name.
func linkedModules(target string) ([]module, error) {
	const nameAndDir = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	packages, err := goFor(target, "list", "-deps", "-f", nameAndDir, program)
	if err != nil {
		return nil, err
	}
	goRoot, err := goFor(target, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	lines := slices.Sorted(strings.Lines(string(packages) + "Go\t" + string(goRoot)))

	var modules []module
	for _, line := range slices.Compact(lines) { // a module is listed once for each of its packages
		if name, dir, found := strings.Cut(strings.TrimSpace(line), "\t"); found {
			modules = append(modules, module{name: name, dir: dir})
		}
	}
	return modules, nil
}

// licencesIn returns the licence files in dir, and those in a folder such as dir/LICENSES.
func licencesIn(dir string) []string {
	var paths []string
	entries, _ := os.ReadDir(dir) // the caller reports a folder with none
	for _, e := range entries {
		if !licenceFile.MatchString(e.Name()) || strings.HasSuffix(e.Name(), ".go") {
			continue
		}
		path := filepath.Join(dir, e.Name())
		if e.IsDir() {
			within, _ := filepath.Glob(filepath.Join(path, "*.txt"))
			paths = append(paths, within...)
		} else {
			paths = append(paths, path)
		}
	}
	return paths
}
