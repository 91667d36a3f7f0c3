// Package bindings links packages into the program so that cells can import
// them: ours, gonum/plot, go-echarts and the everyday standard library.
package bindings

import (
	"embed"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/kernel/bindings/internal/generated"
	"github.com/warpbook/warpbook/kernel/interp/link"
)

//go:generate go run ./internal/generate

// Generic code has no compiled form, so it is interpreted from these files. Each
// has its package's path for a name, with _ in place of /.
//
//go:embed generic/*.go.txt
var generic embed.FS

// whollyGeneric are the packages that have nothing compiled.
var whollyGeneric = []string{"cmp", "iter", "maps", "slices"}

// Packages returns every package that cells can import.
func Packages() []link.Package {
	all := slices.Clone(generated.Packages)
	for _, name := range whollyGeneric {
		all = append(all, link.Package{Path: name, Name: name})
	}
	for i, pkg := range all {
		source, _ := generic.ReadFile("generic/" + strings.ReplaceAll(pkg.Path, "/", "_") + ".go.txt") // most have none
		all[i].Source = string(source)
	}
	return all
}
