package assignment

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strings"
)

//go:embed starter.toml
var starter string

// Starter returns an assignment to edit, with a seed that nobody else has.
func Starter() string {
	seed := 1 + rand.Int64N(1<<53)
	return strings.Replace(starter, "seed = 0", fmt.Sprint("seed = ", seed), 1)
}
