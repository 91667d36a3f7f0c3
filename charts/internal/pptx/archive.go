package pptx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"path"
	"strings"
	"time"

	"github.com/warpbook/warpbook/charts/internal/scene"
)

const (
	xmlHeader     = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	relationTypes = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	officeTypes   = "application/vnd.openxmlformats-officedocument."
)

// escape makes text safe in an element or an attribute.
func escape(text string) string { return html.EscapeString(scene.Clean(text)) }

// archive is an Office file: a zip of parts, each with a type and relations.
type archive struct {
	names []string
	data  [][]byte
	types strings.Builder
}

// relations lists the parts that one part refers to.
type relations []string

// add returns the id of a new relation to target.
func (r *relations) add(kind, target string) string {
	id, mode := fmt.Sprintf("rId%d", len(*r)+1), ""
	if kind == "hyperlink" {
		mode = ` TargetMode="External"`
	}
	if !strings.Contains(kind, "/") {
		kind = relationTypes + "/" + kind
	}
	*r = append(*r, fmt.Sprintf(`<Relationship Id="%s" Type="%s" Target="%s"%s/>`, id, kind, escape(target), mode))
	return id
}

func (a *archive) file(name string, data []byte) {
	a.names, a.data = append(a.names, name), append(a.data, data)
}

func (a *archive) part(name, contentType string, data []byte) {
	a.file(name, data)
	fmt.Fprintf(&a.types, `<Override PartName="/%s" ContentType="%s"/>`, name, contentType)
}

func (a *archive) xml(name, contentType, body string, related relations) {
	a.part(name, contentType, []byte(xmlHeader+body))
	if len(related) > 0 {
		a.relate(name, related)
	}
}

// relate stores the relations of the named part, or with no name of the file.
func (a *archive) relate(name string, related relations) {
	dir, base := path.Split(name)
	a.file(dir+"_rels/"+base+".rels", []byte(xmlHeader+
		`<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`+strings.Join(related, "")+`</Relationships>`))
}

func (a *archive) bytes() []byte {
	var out bytes.Buffer
	zipped := zip.NewWriter(&out)
	write := func(name string, data []byte) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		file, _ := zipped.CreateHeader(header) // the names are ours, and a buffer takes everything
		_, _ = file.Write(data)
	}
	write("[Content_Types].xml", []byte(xmlHeader+`<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">`+
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`+
		`<Default Extension="xml" ContentType="application/xml"/>`+a.types.String()+`</Types>`))
	for i, name := range a.names {
		write(name, a.data[i])
	}
	_ = zipped.Close()
	return out.Bytes()
}
