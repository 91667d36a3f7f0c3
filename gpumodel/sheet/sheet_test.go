package sheet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/gpumodel/sheet"
	"github.com/warpbook/warpbook/internal/testenv"
)

func TestOccupancy(t *testing.T) {
	// Each want is a part of the output, the unreadable rows and the error, printed in that order.
	for _, c := range []struct{ name, text, want string }{
		{
			name: "other columns are copied, and never as formulas",
			text: "device,block,regs,smem,note\nV100,256,34,0,\"a, b\"\nT4,2048,8,0,=1+1\n",
			want: "V100,256,34,0,\"a, b\",6\nT4,2048,8,0,'=1+1,0\n[] <nil>",
		},
		{
			name: "as Excel saves it in Europe",
			text: "\ufeffsep=;\r\nMy kernels;;\r\n;;\r\nSMEM;Block ;Device\r\n49.152;256;7\r\n",
			want: "SMEM,Block ,Device,blocks_per_sm\n49.152,256,7,2\n[] <nil>",
		},
		{
			name: "an earlier result is replaced",
			text: "device\tblock\tblocks_per_sm\n8,6\t1,024\t99\n",
			want: "blocks_per_sm\n\"8,6\",\"1,024\",1\n[] <nil>",
		},
		{
			name: "a bad row does not stop the others",
			text: "device,block\nT4,many\n\nZ9,32\nT4,32\n",
			want: "T4,many,\nZ9,32,\nT4,32,16\n[line 2: under block, \"many\" is not a whole number line 4: no device",
		},
		{
			name: "a separator in a cell",
			text: "device,block,regs\nT4,1,024,32\n",
			want: "line 2: it has 4 cells",
		},
		{
			name: "a misspelt heading",
			text: "device,block,reg\nT4,32,8\n",
			want: "there is no column regs",
		},
		{
			name: "an unclosed quotation mark",
			text: "device,block\n\"T4,32\nT4,64\n",
			want: "line 2 opens a quotation mark",
		},
		{
			name: "an unclosed quotation mark in the header",
			text: "device,block,\"note\nT4,32,\nT4,64,\n",
			want: "line 1 opens a quotation mark",
		},
		{
			name: "no header",
			text: "a,b\n1,2\n",
			want: "no row has the headings",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			var out strings.Builder
			unreadable, err := sheet.Occupancy(&out, c.text)
			testenv.Says(t, out.String()+fmt.Sprint(unreadable, " ", err), c.want)
		})
	}
}
