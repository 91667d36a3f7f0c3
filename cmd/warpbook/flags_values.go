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

// sizeFlag is a decimal number with a least value. It takes 48K for 49152.
type sizeFlag struct {
	value *int
	least int
}

func (f sizeFlag) Type() string   { return "N" }
func (f sizeFlag) String() string { return strconv.Itoa(*f.value) }

func (f sizeFlag) Set(text string) (err error) {
	if *f.value, err = usertext.WholeNumber(text); err == nil && *f.value < f.least {
		return fmt.Errorf("it must be at least %d", f.least)
	}
	return err
}

// dimFlag is X[,Y[,Z]]. The axes left out take the value unused.
type dimFlag struct {
	value  *gpumodel.Dim3
	unused int
}

var axisSeparator = regexp.MustCompile(`\s*[,xX×]\s*`)

func (f dimFlag) Type() string { return "X[,Y[,Z]]" }

func (f dimFlag) String() string {
	if *f.value == (gpumodel.Dim3{}) {
		return ""
	}
	return f.value.Shape()
}

func (f dimFlag) Set(text string) (err error) {
	parts := axisSeparator.Split(strings.Trim(text, "() "), -1)
	if len(parts) > 3 {
		return errors.New("CUDA has three axes: give X, X,Y or X,Y,Z")
	}
	axes := [3]int{f.unused, f.unused, f.unused}
	for i, part := range parts {
		if len(part) > 1 && part[0] == '0' || i == 1 && parts[0] == "0" && strings.ContainsAny(text, "xX") {
			return errors.New("write each axis in decimal with no thousands separator, as in 1000000 or 16,16")
		}
		if axes[i], err = usertext.WholeNumber(part); err != nil {
			return err
		}
	}
	*f.value = gpumodel.Dim3{X: axes[0], Y: axes[1], Z: axes[2]}
	return nil
}
