package gpumodel_test

import (
	"fmt"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/testenv"
)

func TestEveryDeviceIsFoundByItsName(t *testing.T) {
	for _, want := range append(gpumodel.Devices(), gpumodel.Capabilities()...) {
		got, err := gpumodel.FindDevice(want.Name)
		if err != nil || got.Name != want.Name || got.Limits != want.Limits {
			t.Errorf("%s: got %s, %v", want.Name, got.Name, err)
		}
	}
}

func TestSpellings(t *testing.T) {
	for typed, want := range map[string]string{
		"t4":                     "Tesla T4",
		" NVIDIA  tesla-T4 ":     "Tesla T4",
		"rtx3060":                "GeForce RTX 3060",
		"3060":                   "GeForce RTX 3060",
		"GeForceRTX4090":         "GeForce RTX 4090",
		"8800gtx":                "GeForce 8800 GTX",
		"8800":                   "GeForce 8800 GTX",
		"NVIDIA GeForce GTX 260": "GeForce GTX 260 (192 cores)",
		"gtx 260 216":            "GeForce GTX 260 (216 cores)",
		"H100":                   "H100 SXM",
		"NVIDIA H100 80GB HBM3":  "H100 SXM",
		"h100-pcie-80gb":         "H100 PCIe",
		"H100 SXM5":              "H100 SXM",
		"A100-SXM4-40GB":         "A100",
		"Tesla P100-PCIE-16GB":   "Tesla P100",
		"2080ti":                 "GeForce RTX 2080 Ti",
		"jetson nano":            "Jetson Nano",
		"orin nano":              "Jetson Orin Nano 8 GB",
		"8400 gs":                "GeForce 8400 GS",
		"sm_86":                  "compute capability 8.6",
		"SM90a":                  "compute capability 9.0",
		"sm_100":                 "compute capability 10.0",
		"sm_10":                  "compute capability 1.0",
		"cc 12.1":                "compute capability 12.1",
		"7,5":                    "compute capability 7.5",
	} {
		if got, err := gpumodel.FindDevice(typed); err != nil || got.Name != want {
			t.Errorf("%q: got %q, %v; want %q", typed, got.Name, err, want)
		}
	}
	testenv.Says(t, gpumodel.MustDevice("GTX 260").Note, "24 SMs", "also fits", "27 SMs")
}

func TestANeighbouringCardIsNeverTakenInSilence(t *testing.T) {
	for typed, says := range map[string]string{
		"RTX 3070":    "GeForce RTX 3060",
		"RTX 2080":    "nearest are GeForce RTX 2080 Ti",
		"RTX 3060 Ti": "nearest",
		"A10":         "A10G",
		"L40":         "nearest",
		"rtx":         "cards that differ",
		"sm_99":       "known ones are",
		"":            "no device",
		"nvidia":      "no device",
	} {
		_, err := gpumodel.FindDevice(typed)
		testenv.Says(t, fmt.Sprint(err), says)
	}
}
