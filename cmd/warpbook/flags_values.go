package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/usertext"
)

// A sizeFlag is a decimal number with a least value. It takes 48K for 49152.
type sizeFlag struct {
	value *int
	least int
}

func atLeast(least int, value *int) sizeFlag {
	return sizeFlag{value: value, least: least}
}

func (f sizeFlag) Type() string   { return "N" }
func (f sizeFlag) String() string { return strconv.Itoa(*f.value) }

func (f sizeFlag) Set(text string) error {
	value, err := usertext.WholeNumber(text)
	if err != nil {
		return err
	}
	if value < f.least {
		return fmt.Errorf("it must be at least %d", f.least)
	}
	*f.value = value
	return nil
}

// A dimFlag is one to three numbers, as in 256, 16,16 or 8x8x4.
type dimFlag struct {
	value   *gpumodel.Dim3
	leftOut int // the value of an axis that is not given
}

// extent is for a size, in which an axis that is left out is 1.
func extent(value *gpumodel.Dim3) dimFlag {
	return dimFlag{value: value, leftOut: 1}
}

// coordinates is for a position, in which an axis that is left out is 0.
func coordinates(value *gpumodel.Dim3) dimFlag {
	return dimFlag{value: value, leftOut: 0}
}

var axisSeparator = regexp.MustCompile(`\s*[,xX×]\s*`)

func (f dimFlag) Type() string { return "X[,Y[,Z]]" }

func (f dimFlag) String() string {
	if *f.value == (gpumodel.Dim3{}) {
		return ""
	}
	return f.value.Shape()
}

func (f dimFlag) Set(text string) error {
	parts := axisSeparator.Split(strings.Trim(text, "() "), -1)
	if len(parts) > 3 {
		return errors.New("CUDA has three axes: give X, X,Y or X,Y,Z")
	}
	// Without these checks, 0x20 would pass as 0 by 20, and 1,000 as 1 by 0.
	looksHexadecimal := len(parts) > 1 && parts[0] == "0" && strings.ContainsAny(text, "xX")
	axes := [3]int{f.leftOut, f.leftOut, f.leftOut}
	for i, part := range parts {
		hasLeadingZero := len(part) > 1 && part[0] == '0'
		if hasLeadingZero || looksHexadecimal {
			return errors.New("write each axis in decimal with no thousands separator, as in 1000000 or 16,16")
		}
		axis, err := usertext.WholeNumber(part)
		if err != nil {
			return err
		}
		axes[i] = axis
	}
	*f.value = gpumodel.Dim3{X: axes[0], Y: axes[1], Z: axes[2]}
	return nil
}
