// Command write puts gallery.md and its pictures in the folder that it is given.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/warpbook/warpbook/charts/internal/gallery"
	"github.com/warpbook/warpbook/internal/atomicfile"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: write DOCS-FOLDER")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(docs string) error {
	for _, entry := range gallery.Entries() {
		picture, err := entry.Picture()
		if err != nil {
			return err
		}
		if err := atomicfile.Write(filepath.Join(docs, "gallery", entry.Name+".png"), picture, 0o644); err != nil {
			return err
		}
	}
	page, err := gallery.Page()
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(docs, "gallery.md"), []byte(page), 0o644)
}
