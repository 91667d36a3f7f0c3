// Package bindings links packages into the program so that cells can import
// them: ours, gonum/plot, go-echarts and the everyday standard library.
package bindings

import (
	"embed"
	"slices"

	"github.com/warpbook/warpbook/kernel/bindings/internal/generated"
	"github.com/warpbook/warpbook/kernel/interp/link"
)

//go:generate go run ./internal/generate

// Generic code has no compiled form, so these packages are interpreted.
//
//go:embed generic/*.go.txt
var generic embed.FS

// Packages returns every package that cells can import.
func Packages() []link.Package {
	all := slices.Clone(generated.Packages)
	for _, name := range []string{"cmp", "iter", "maps", "slices"} {
		source, _ := generic.ReadFile("generic/" + name + ".go.txt")
		all = append(all, link.Package{Path: name, Name: name, Source: string(source)})
	}
	return all
}
