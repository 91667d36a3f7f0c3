package trial

// A kernel's buffers may have a million elements, so they travel packed.

import (
	"encoding/json"

	"github.com/warpbook/warpbook/internal/packed"
)

type packedArray struct {
	Len    int            `json:"len"`
	Values packed.Numbers `json:"values,omitempty"`
}

// MarshalJSON packs the values, if they are many.
func (a Array) MarshalJSON() ([]byte, error) {
	return json.Marshal(packedArray{Len: a.Len, Values: a.Values})
}

// UnmarshalJSON takes the values as a list or packed.
func (a *Array) UnmarshalJSON(text []byte) error {
	var read packedArray
	err := json.Unmarshal(text, &read)
	*a = Array{Len: read.Len, Values: read.Values}
	return err
}

// plainOutput has none of Output's methods.
type plainOutput Output

type packedOutput struct {
	plainOutput
	Arrays packed.Lists `json:"arrays,omitempty"`
}

// MarshalJSON packs the long ones among the arrays.
func (o Output) MarshalJSON() ([]byte, error) {
	return json.Marshal(packedOutput{plainOutput: plainOutput(o), Arrays: o.Arrays})
}

// UnmarshalJSON takes each array as a list or packed.
func (o *Output) UnmarshalJSON(text []byte) error {
	var read packedOutput
	err := json.Unmarshal(text, &read)
	*o = Output(read.plainOutput)
	o.Arrays = read.Arrays
	return err
}
