package packed_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/warpbook/warpbook/internal/packed"
)

func TestListsComeBackAsTheyWere(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draws := []func() float64{
		random.NormFloat64,
		func() float64 { return float64(random.Float32()) },
		func() float64 { return float64(random.Int32()) },
		func() float64 { return math.MaxFloat64 },
	}
	for _, draw := range draws {
		for _, length := range []int{0, 1, 1024, 1025, 5000} {
			list := make([]float64, length)
			for i := range list {
				list[i] = draw()
			}
			text, err := json.Marshal(packed.Lists{list, list})
			var back packed.Lists
			if err != nil || json.Unmarshal(text, &back) != nil || len(back) != 2 || !slices.Equal(back[1], list) {
				t.Fatalf("a list of %d did not come back from %.60s: %v", length, text, err)
			}
		}
	}
}

func TestADamagedListIsRefused(t *testing.T) {
	const singleNaN = `"BAAAwH8="`
	for _, text := range []string{`""`, `"AA=="`, `"BAAA"`, `"!"`, `{}`, singleNaN} {
		if json.Unmarshal([]byte(text), new(packed.Numbers)) == nil {
			t.Errorf("%s was read", text)
		}
	}
}
