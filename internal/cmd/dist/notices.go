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

// licenceNotices gathers the licence files of Go and of every module linked in.
func licenceNotices(target string) ([]byte, error) {
	listed, err := goFor(target, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", program)
	if err != nil {
		return nil, err
	}
	root, err := goFor(target, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := slices.Compact(slices.Sorted(strings.Lines(string(listed) + "Go\t" + string(root))))
	notices := []byte(preamble)
	for _, line := range modules {
		module, dir, isModule := strings.Cut(strings.TrimSpace(line), "\t")
		if !isModule {
			continue
		}
		paths := licencesIn(dir)
		if len(paths) == 0 {
			return nil, fmt.Errorf("%s has no licence file, so it cannot be shipped", module)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			notices = fmt.Appendf(notices, "\n%s\n%s (%s)\n\n%s", strings.Repeat("=", 78), module, filepath.Base(path), text)
		}
	}
	return notices, nil
}

func licencesIn(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // the caller reports a folder with none
	for _, e := range entries {
		switch path := filepath.Join(dir, e.Name()); {
		case !licenceFile.MatchString(e.Name()) || strings.HasSuffix(path, ".go"):
		case e.IsDir():
			within, _ := filepath.Glob(filepath.Join(path, "*.txt"))
			paths = append(paths, within...)
		default:
			paths = append(paths, path)
		}
	}
	return paths
}
