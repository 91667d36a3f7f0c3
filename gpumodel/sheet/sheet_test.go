package sheet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/gpumodel/sheet"
	"github.com/warpbook/warpbook/internal/testenv"
)

func TestOccupancy(t *testing.T) {
	for text, want := range map[string]string{
		"device,block,regs,smem,note\nV100,256,34,0,\"a, b\"\nT4,2048,8,0,=1+1\n":     "V100,256,34,0,\"a, b\",6\nT4,2048,8,0,'=1+1,0\n[] <nil>",
		"\ufeffsep=;\r\nMy kernels;;\r\n;;\r\nSMEM;Block ;Device\r\n49.152;256;7\r\n": "SMEM,Block ,Device,blocks_per_sm\n49.152,256,7,2\n[] <nil>",
		"device\tblock\tblocks_per_sm\n8,6\t1,024\t99\n":                              "blocks_per_sm\n\"8,6\",\"1,024\",1\n[] <nil>",
		"device,block\nT4,many\n\nZ9,32\nT4,32\n":                                     "T4,many,\nZ9,32,\nT4,32,16\n[line 2: under block, \"many\" is not a whole number line 4: no device",
		"device,block,regs\nT4,1,024,32\n":                                            "line 2: it has 4 cells",
		"device,block,reg\nT4,32,8\n":                                                 "there is no column regs",
		"device,block\n\"T4,32\nT4,64\n":                                              "line 2 opens a quotation mark",
		"a,b\n1,2\n":                                                                  "no row has the headings",
	} {
		var out strings.Builder
		unreadable, err := sheet.Occupancy(&out, text)
		testenv.Says(t, out.String()+fmt.Sprint(unreadable, " ", err), want)
	}
}
