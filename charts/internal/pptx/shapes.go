package pptx

import "github.com/warpbook/warpbook/charts/internal/scene"

// shapeTree collects the shapes of a slide, a layout or a master.
type shapeTree struct {
	shapes []markup
}

// identity returns the element that names the next shape. The tree itself has id 1.
func (t *shapeTree) identity(name, alt string) markup {
	number := len(t.shapes) + 1
	return expand(`<p:cNvPr id="${id}" name="${name} ${number}"${alt}/>`, values{
		"id":     number + 1,
		"name":   name,
		"number": number,
		"alt":    when(alt != "", attribute("descr", alt)),
	})
}

// addPlaceholder adds a shape that takes from its layout whatever it leaves unsaid.
// Its geometry and its text may each be empty.
func (t *shapeTree) addPlaceholder(name string, role, geometry, text markup) {
	t.shapes = append(t.shapes, expand(`
		<p:sp>
			<p:nvSpPr>
				${identity}
				<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>
				<p:nvPr><p:ph ${role}/></p:nvPr>
			</p:nvSpPr>
			<p:spPr>${geometry}</p:spPr>
			${text}
		</p:sp>`, values{
		"identity": t.identity(name, ""),
		"role":     role,
		"geometry": geometry,
		"text":     when(text != "", `<p:txBody>`+text+`</p:txBody>`),
	}))
}

func (t *shapeTree) addTextBox(name string, r scene.Rect, background scene.Color, padding float64, text markup) {
	t.shapes = append(t.shapes, expand(`
		<p:sp>
			<p:nvSpPr>${identity}<p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr>
			<p:spPr>${geometry}${fill}</p:spPr>
			<p:txBody>
				<a:bodyPr wrap="square" lIns="${padding}" tIns="${padding}" rIns="${padding}" bIns="${padding}">
					<a:noAutofit/>
				</a:bodyPr>
				<a:lstStyle/>
				${text}
			</p:txBody>
		</p:sp>`, values{
		"identity": t.identity(name, ""),
		"geometry": rectangle(r),
		"fill":     fill(background),
		"padding":  emu(padding),
		"text":     text,
	}))
}

// addFrame adds a graphic whose kind is "chart" or "table".
func (t *shapeTree) addFrame(name, alt string, r scene.Rect, kind string, content markup) {
	t.shapes = append(t.shapes, expand(`
		<p:graphicFrame>
			<p:nvGraphicFramePr>${identity}<p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr>
			<p:xfrm>${extent}</p:xfrm>
			<a:graphic>
				<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/${kind}">
					${content}
				</a:graphicData>
			</a:graphic>
		</p:graphicFrame>`, values{
		"identity": t.identity(name, alt),
		"extent":   extent(r),
		"kind":     kind,
		"content":  content,
	}))
}

// addImage adds the picture that a relation leads to.
func (t *shapeTree) addImage(alt string, r scene.Rect, relation string) {
	t.shapes = append(t.shapes, expand(`
		<p:pic>
			<p:nvPicPr>
				${identity}
				<p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr>
				<p:nvPr/>
			</p:nvPicPr>
			<p:blipFill>
				<a:blip r:embed="${relation}"/>
				<a:stretch><a:fillRect/></a:stretch>
			</p:blipFill>
			<p:spPr>${geometry}</p:spPr>
		</p:pic>`, values{
		"identity": t.identity("Picture", alt),
		"relation": relation,
		"geometry": rectangle(r),
	}))
}

func (t *shapeTree) xml() markup {
	return expand(`
		<p:spTree>
			<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>
			<p:grpSpPr/>
			${shapes}
		</p:spTree>`, values{"shapes": t.shapes})
}
