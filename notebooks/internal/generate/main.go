// Generate writes the course's notebooks from their source. It runs in the folder notebooks.
package main

import (
	"log"
	"os"

	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/notebooks/internal/source"
)

func main() {
	files, err := source.Course(os.DirFS("lessons"))
	if err != nil {
		log.Fatal(err)
	}
	for path, data := range files {
		if err := atomicfile.Write(path, data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
