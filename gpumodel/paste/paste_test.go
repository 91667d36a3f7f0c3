package paste_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/paste"
	"github.com/warpbook/warpbook/internal/testenv"
)

var damages = map[string]func(string) string{
	"none":         func(s string) string { return s },
	"CRLF":         strings.NewReplacer("\n", "\r\n").Replace,
	"one line":     strings.NewReplacer("\n", " ").Replace,
	"curly quotes": strings.NewReplacer(` "`, " “", `"`, "”", " '", " ‘", "'", "’").Replace,
	"tabs":         func(s string) string { return regexp.MustCompile(" +").ReplaceAllString(s, "\t") },
	"hard spaces":  strings.NewReplacer(" ", "\u00a0").Replace,
	"comments":     func(s string) string { return "# " + strings.ReplaceAll(s, "\n", "\n# ") },
	"quoted mail":  func(s string) string { return "Hello,\n> " + strings.ReplaceAll(s, "\n", "\n> ") },
	"UTF-16": func(s string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return encoded
	},
}

func sample(t testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func summary(text string, isLog bool) (lines string) {
	if isLog {
		kernels, err := paste.Ptxas(text)
		for _, k := range kernels {
			lines += fmt.Sprintf("%s %s %d %d%s;", k.Name, k.Target, k.Regs, k.SharedMem, k.Note)
		}
		return lines + strings.TrimPrefix(fmt.Sprint(err), "<nil>")
	}
	devices, err := paste.DeviceQuery(text)
	for _, d := range devices {
		lines += fmt.Sprintf("%s %s %d%s;", d.Name, d.CC, d.SMs, d.Note)
	}
	return lines + strings.TrimPrefix(fmt.Sprint(err), "<nil>")
}

func TestSamplesSurviveEveryDamage(t *testing.T) {
	for file, want := range map[string]string{
		"devicequery-cuda12-two-cards.txt":     "Tesla T4 7.5 40;NVIDIA GeForce GTX 1070 6.1 15;",
		"devicequery-cuda13-h100.txt":          "NVIDIA H100 80GB HBM3 9.0 132;",
		"devicequery-cuda2-gtx260.txt":         "GeForce GTX 260 1.3 27;",
		"ptxas-12.txt":                         "nobar sm_75 6 0;withbar sm_75 5 1024;",
		"ptxas-13-matmul.txt":                  "matmul sm_86 38 2048;",
		"ptxas-3-visual-studio.txt":            "scale sm_13 17 1048;",
		"ptxas-13-two-kernels-two-targets.txt": "transpose<1> sm_75 14 4224;transpose<0> sm_75 14 4096;transpose<1> sm_90 18 4224;transpose<0> sm_90 18 4096;",
	} {
		for name, damage := range damages {
			if got := summary(damage(sample(t, file)), strings.HasPrefix(file, "ptxas")); got != want {
				t.Errorf("%s with %s: got %q, want %q", file, name, got, want)
			}
		}
	}
}

func TestDeviceQueryLayouts(t *testing.T) {
	const version = "CUDA Capability Major/Minor version number: 2.0\n"
	for text, want := range map[string]string{
		version + "8 (MP) x 8 (Cores/MP) = 64 (Cores)":                      "pasted card 2.0 8;",
		version + "(16) Multiprocessors x ( 8) CUDA Cores/MP":               "pasted card 2.0 16;",
		version + "( 2) Multiprocessors, (192) CUDA Cores/MP":               "pasted card 2.0 2;",
		version + "(010) Multiprocessors\n" + version + "(09) Multiprocess": "pasted card 2.0 10;pasted card 2.0 9;",
		version + "Number of multiprocessors: 1":                            "cut short",
		version + "Maximum number of threads per block: 512\n":              "gives 512 threads in a block, but",
		`Device 0: "Tesla T4"`:                                              "Tesla T4 7.5 40The text gives no",
		`Device 0: "Mystery"`:                                               "stops before its compute capability",
		"Major revision number: 9999\nMinor revision number: 9999":          "emulating",
		"Major/Minor version number: 14.0":                                  "14.0 is not known",
		"Used 3 registers":                                                  "is a compiler's ptxas log",
		"hello":                                                             "no line like",
	} {
		testenv.Says(t, summary(text, false), want)
	}
}

func TestPtxasLayouts(t *testing.T) {
	const entry = "ptxas info : Compiling entry function '_ZN2ns3addIfLb1EEEvPT_' for 'sm_90a'\n"
	for text, want := range map[string]string{
		entry + "ptxas info : Function properties for helper\n 0 bytes stack frame\nptxas info : Used 9 registers\n": "ns::add<float,true> sm_90a 9 0;",
		"nvlink info : Function properties for '_Z1kv':\nnvlink info : used 30 registers, 8 stack, 64 bytes smem\n":  "k  30 64;",
		"Used 12 registers, 256 bytes smem": "kernel 1  12 256;",
		entry + "Used 12 registers, 20":     "cut short",
		entry:                               "stops before",
		"hello":                             "no line like",
	} {
		testenv.Says(t, summary(text, true), want)
	}
}

func TestFindChoosesByNameAndTarget(t *testing.T) {
	kernels, _ := paste.Ptxas(sample(t, "ptxas-13-two-kernels-two-targets.txt"))
	for _, c := range [][3]string{
		{"transpose<0>", "H100", "sm_90 uses 18 registers a thread and 4096"},
		{"_Z9transposeILi1EEvPKiPiii", "T4", "sm_75 uses 14 registers a thread and 4224"},
		{"transpose<1>", "8.9", "the figures for sm_75 are taken"},
		{"transpose", "T4", "several kernels"},
		{"", "T4", "several kernels"},
		{"scan", "T4", "no kernel"},
	} {
		kernel, err := kernels.Find(c[0], gpumodel.MustDevice(c[1]))
		testenv.Says(t, fmt.Sprint(kernel, err), c[2])
	}
}

func addSamples(f *testing.F) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		f.Add(sample(f, filepath.Base(file)))
	}
}

func FuzzDeviceQuery(f *testing.F) {
	addSamples(f)
	f.Fuzz(func(t *testing.T, text string) {
		devices, err := paste.DeviceQuery(text)
		if (err == nil) == (len(devices) == 0) || err == nil && !devices[0].Check(gpumodel.Launch1D(9, 64)).OK {
			t.Errorf("got %v and %v", devices, err)
		}
	})
}

func FuzzPtxas(f *testing.F) {
	addSamples(f)
	f.Fuzz(func(t *testing.T, text string) {
		kernels, err := paste.Ptxas(text)
		if (err == nil) == (len(kernels) == 0) || err == nil && min(kernels[0].Regs, kernels[0].SharedMem) < 0 {
			t.Errorf("got %v and %v", kernels, err)
		}
	})
}
