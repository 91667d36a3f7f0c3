// Package packed writes long lists of numbers in JSON, where a million of them in decimal would take most of a second.
package packed

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"slices"
)

// Numbers is a list like any other in JSON while it is short. A long one is a string, in base64, of a byte that says
// how many bytes each number takes, and then of the numbers as little-endian floats.
type Numbers []float64

const (
	longest = 1024 // that is written as a list
	single  = 4
	double  = 8
)

// MarshalJSON loses nothing: it writes singles only if every number is one.
func (n Numbers) MarshalJSON() ([]byte, error) {
	if len(n) <= longest {
		return json.Marshal([]float64(n))
	}
	if slices.ContainsFunc(n, func(x float64) bool { return float64(float32(x)) != x }) {
		data, err := binary.Append([]byte{double}, binary.LittleEndian, []float64(n))
		if err != nil {
			return nil, err
		}
		return json.Marshal(data)
	}
	data := append(make([]byte, 0, 1+single*len(n)), single)
	for _, x := range n {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(x)))
	}
	return json.Marshal(data)
}

// UnmarshalJSON reads either form. Like a list, the long one cannot hold a NaN or an infinity.
func (n *Numbers) UnmarshalJSON(text []byte) error {
	if len(text) == 0 || text[0] != '"' {
		return json.Unmarshal(text, (*[]float64)(n))
	}
	var data []byte
	if err := json.Unmarshal(text, &data); err != nil {
		return err
	}
	if len(data) == 0 || data[0] != single && data[0] != double || (len(data)-1)%int(data[0]) != 0 {
		return errDamaged
	}
	size, data := int(data[0]), data[1:]
	*n = make(Numbers, len(data)/size)
	for i := range *n {
		var x float64
		if size == single {
			x = float64(math.Float32frombits(binary.LittleEndian.Uint32(data[i*single:])))
		} else {
			x = math.Float64frombits(binary.LittleEndian.Uint64(data[i*double:]))
		}
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return errDamaged
		}
		(*n)[i] = x
	}
	return nil
}

var errDamaged = errors.New("a packed list of numbers is damaged")

// Lists is several lists, each written as [Numbers].
type Lists [][]float64

// MarshalJSON writes a list of them.
func (l Lists) MarshalJSON() ([]byte, error) {
	lists := make([]Numbers, len(l))
	for i, list := range l {
		lists[i] = list
	}
	return json.Marshal(lists)
}

// UnmarshalJSON reads a list of them.
func (l *Lists) UnmarshalJSON(text []byte) error {
	var lists []Numbers
	if err := json.Unmarshal(text, &lists); err != nil {
		return err
	}
	*l = nil
	for _, list := range lists {
		*l = append(*l, list)
	}
	return nil
}
