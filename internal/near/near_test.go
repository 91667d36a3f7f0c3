package near

import (
	"slices"
	"testing"
)

func TestNames(t *testing.T) {
	fields := []string{"ThreadIdx", "BlockIdx", "BlockDim", "GridDim"}
	for typed, want := range map[string][]string{
		"threadidx": {"ThreadIdx"},
		"BlcokDim":  {"BlockDim"},
		"banana":    {},
	} {
		if got := Names(typed, fields, 1); !slices.Equal(got, want) {
			t.Errorf("Names(%q) = %v, want %v", typed, got, want)
		}
	}
}
