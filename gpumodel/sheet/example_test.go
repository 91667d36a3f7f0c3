package sheet_test

import (
	"fmt"
	"os"

	"github.com/warpbook/warpbook/gpumodel/sheet"
)

func ExampleOccupancy() {
	fmt.Println(sheet.Occupancy(os.Stdout, "Device;Block;Regs\nV100;256;34\n"))
	// Output:
	// Device,Block,Regs,blocks_per_sm
	// V100,256,34,6
	// [] <nil>
}
