// An Office file is a zip of parts. [Content_Types].xml gives the type of each part, and
// a part that refers to others does so by ids, which a .rels file beside it resolves.

package pptx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path"
	"strings"
	"time"
)

const (
	xmlHeader     = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	relationTypes = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	officeTypes   = "application/vnd.openxmlformats-officedocument."
)

// archive is an Office file being put together.
type archive struct {
	files []zipEntry
	types []markup // an <Override> for each part
}

type zipEntry struct {
	name string
	data []byte
}

// relations lists the parts that one part refers to.
type relations []markup

// add returns the id of a new relation to target. Its kind is a name under
// relationTypes, or else a whole URL.
func (r *relations) add(kind, target string) string {
	id := fmt.Sprint("rId", len(*r)+1)
	mode := when(kind == "hyperlink", attribute("TargetMode", "External"))
	if !strings.Contains(kind, "/") {
		kind = relationTypes + "/" + kind
	}
	*r = append(*r, expand(`<Relationship Id="${id}" Type="${kind}" Target="${target}"${mode}/>`, values{
		"id":     id,
		"kind":   kind,
		"target": target,
		"mode":   mode,
	}))
	return id
}

func (a *archive) addPart(name, contentType string, data []byte) {
	a.files = append(a.files, zipEntry{name, data})
	override := expand(`<Override PartName="/${name}" ContentType="${type}"/>`, values{
		"name": name,
		"type": contentType,
	})
	a.types = append(a.types, override)
}

// addXML adds a part, and its relations if it has any.
func (a *archive) addXML(name, contentType string, body markup, related relations) {
	a.addPart(name, contentType, []byte(xmlHeader+body))
	if len(related) > 0 {
		a.addRelations(name, related)
	}
}

// addRelations stores the relations of the named part, or with no name those of the whole file.
func (a *archive) addRelations(name string, related relations) {
	body := expand(`
		<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
			${relations}
		</Relationships>`, values{"relations": join(related)})
	dir, base := path.Split(name)
	a.files = append(a.files, zipEntry{dir + "_rels/" + base + ".rels", []byte(xmlHeader + body)})
}

// bytes returns the zip. Every entry has one fixed date, so that the same deck gives the same file.
func (a *archive) bytes() []byte {
	types := expand(`
		<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
			<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
			<Default Extension="xml" ContentType="application/xml"/>
			${overrides}
		</Types>`, values{"overrides": a.types})
	files := append([]zipEntry{{"[Content_Types].xml", []byte(xmlHeader + types)}}, a.files...)

	// No error can arise: the names are ours, and a buffer takes everything.
	var out bytes.Buffer
	zipped := zip.NewWriter(&out)
	for _, file := range files {
		entry, _ := zipped.CreateHeader(&zip.FileHeader{
			Name:     file.name,
			Method:   zip.Deflate,
			Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC),
		})
		_, _ = entry.Write(file.data)
	}
	_ = zipped.Close()
	return out.Bytes()
}
