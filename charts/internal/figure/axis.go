package figure

import "math"

// mostIntervals bounds the ticks of a linear axis, whatever Step it asks for.
const mostIntervals = 40

// tickSlack keeps a tick at the very end of an axis from being lost to rounding.
const tickSlack = 1e-9

// Interval returns the distance between a linear axis's ticks.
func (a Axis) Interval() float64 {
	span := a.Max - a.Min
	if a.Step > 0 && span/a.Step <= mostIntervals {
		return a.Step
	}
	return RoundStep(span / 8)
}

// RoundStep returns the least of 1, 2 or 5 times a power of ten that reaches v.
func RoundStep(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= v {
			return factor * power
		}
	}
	return 10 * power
}

// Ticks returns the values at which the axis is labelled.
func (a Axis) Ticks() []float64 {
	if a.Bare {
		return nil
	}
	var ticks []float64
	if a.Log {
		last := math.Log10(a.Max) + tickSlack
		for exponent := math.Ceil(math.Log10(a.Min) - tickSlack); exponent <= last; exponent++ {
			ticks = append(ticks, math.Pow(10, exponent))
		}
		return ticks
	}
	step := a.Interval()
	first := math.Ceil(a.Min/step - tickSlack)
	for i := range mostIntervals + 1 {
		tick := (first + float64(i)) * step
		if tick > a.Max+step*tickSlack {
			break
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

// Share returns how far along the axis v lies, from 0 to 1.
func (a Axis) Share(v float64) float64 {
	v = min(max(v, a.Min), a.Max)
	if a.Log {
		return (math.Log(v) - math.Log(a.Min)) / (math.Log(a.Max) - math.Log(a.Min))
	}
	return (v - a.Min) / (a.Max - a.Min)
}

// At is the inverse of Share.
func (a Axis) At(share float64) float64 {
	if a.Log {
		return a.Min * math.Pow(a.Max/a.Min, share)
	}
	return a.Min + (a.Max-a.Min)*share
}
