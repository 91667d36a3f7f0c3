package main

import (
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/warpbook/warpbook/internal/testenv"
)

// An importTable is the table of packages in docs/architecture.md. For each
// package it holds the text of the column that says what it may import.
type importTable map[string]string

func readImportTable(t *testing.T) importTable {
	// | `package` | its job | what it may import |
	row := regexp.MustCompile("(?m)^\\| `([a-z/]+)` \\|[^|]*\\|(.*)\\|$")
	table := importTable{}
	for _, match := range row.FindAllStringSubmatch(testenv.Read(t, "../../docs/architecture.md"), -1) {
		table[match[1]] = strings.TrimSpace(match[2])
	}
	return table
}

// rowOf returns the name of the row that a package of ours falls under.
func (table importTable) rowOf(importPath string) string {
	path := strings.TrimPrefix(importPath, module)
	if _, listed := table[path]; listed {
		return path
	}
	if strings.HasPrefix(path, "internal/") {
		return "internal"
	}
	owner, _, _ := strings.Cut(path, "/internal/")
	return strings.TrimSuffix(owner, "/link") // kernel/interp/link belongs to kernel/interp
}

// allows reports whether the packages of a row may import a path.
func (table importTable) allows(row, importPath string) bool {
	if importPath == "C" {
		return false // cgo would end cross-compiling
	}
	if !strings.HasPrefix(importPath, module) {
		host, _, _ := strings.Cut(importPath, "/")
		isStandard := !strings.Contains(host, ".")
		return isStandard || row != "gpumodel" // the model needs no other module
	}
	target := table.rowOf(importPath)
	if target == row || target == "internal" {
		return true
	}
	return table[row] == "all" || strings.Contains(table[row], "`"+target+"`")
}

func TestImportsRunAsTheArchitectureSays(t *testing.T) {
	table := readImportTable(t)
	for _, pkg := range loadAll(t, packages.NeedImports) {
		row := table.rowOf(pkg.PkgPath)
		if _, listed := table[row]; !listed {
			t.Errorf("%s is not in the table", pkg.PkgPath)
		}
		for path := range pkg.Imports {
			if !table.allows(row, path) {
				t.Errorf("%s imports %s", pkg.PkgPath, path)
			}
		}
	}
}
