package assignment

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strings"
)

//go:embed starter.toml
var starter string

// Starter returns an assignment to edit.
func Starter() string { return WithNewSeed(starter) }

// WithNewSeed gives an assignment whose seed is 0 one that nobody else has.
func WithNewSeed(text string) string {
	seed := 1<<52 + rand.Int64N(1<<52)
	return strings.Replace(text, "seed = 0", fmt.Sprint("seed = ", seed), 1)
}
