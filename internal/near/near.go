// Package near finds the names that a mistyped one was probably meant to be.
package near

import (
	"cmp"
	"slices"
	"strings"
)

// maxLength bounds the work: nothing longer is a mistyped name.
const maxLength = 100

// Names returns up to limit candidates within a few typing slips of name,
// nearest first. Letter case is ignored.
func Names(name string, candidates []string, limit int) []string {
	ranked := Ranked(name, candidates, limit)
	allowed := max(1, (len(name)+1)/3)
	return slices.DeleteFunc(ranked, func(c string) bool { return Distance(name, c) > allowed })
}

// Ranked returns the limit candidates nearest to name, however far they are.
func Ranked(name string, candidates []string, limit int) []string {
	distances := make(map[string]int, len(candidates))
	var ranked []string
	for _, c := range candidates {
		if _, seen := distances[c]; !seen {
			distances[c] = Distance(name, c)
			ranked = append(ranked, c)
		}
	}
	slices.SortFunc(ranked, func(a, b string) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), cmp.Compare(a, b))
	})
	return ranked[:min(limit, len(ranked))]
}

// Distance counts the insertions, deletions, changes and swaps of neighbours
// that turn a into b, ignoring letter case.
func Distance(a, b string) int {
	if len(a) > maxLength || len(b) > maxLength {
		return max(len(a), len(b))
	}
	from := []rune(strings.ToLower(a))
	to := []rune(strings.ToLower(b))

	// In row i of the table, column j is the distance from from[:i] to to[:j].
	// A row depends only on the two above it, so three are kept.
	twoAbove := make([]int, len(to)+1)
	above := make([]int, len(to)+1)
	row := make([]int, len(to)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(from); i++ {
		spare := twoAbove
		twoAbove = above
		above = row
		row = spare
		row[0] = i
		for j := 1; j <= len(to); j++ {
			byChange := above[j-1]
			if from[i-1] != to[j-1] {
				byChange++
			}
			byDeletion := above[j] + 1
			byInsertion := row[j-1] + 1
			row[j] = min(byChange, byDeletion, byInsertion)

			swapped := i > 1 && j > 1 && from[i-1] == to[j-2] && from[i-2] == to[j-1]
			if swapped {
				row[j] = min(row[j], twoAbove[j-2]+1)
			}
		}
	}
	return row[len(to)]
}
