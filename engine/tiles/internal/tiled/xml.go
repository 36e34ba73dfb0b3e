package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
)

// maxAttributes is far more than Tiled writes on any element.
const maxAttributes = 64

func (d *document) parseXML() *element {
	decoder := xml.NewDecoder(bytes.NewReader(d.data))
	// The text is UTF-8 by now, whatever its first line says.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	open := []*element{{}}
	for {
		d.advance(decoder.InputOffset())
		token, err := decoder.Token()
		if err != nil {
			d.failXML(err)
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			open = append(open, d.startElement(parent, token, len(open)))
		case xml.CharData:
			parent.content = append(parent.content, token...)
		case xml.EndElement:
			open = open[:len(open)-1]
			if len(open) == 1 {
				return parent
			}
		}
	}
}

func (d *document) failXML(err error) {
	cause := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		d.at.Line, cause = syntax.Line, syntax.Msg
	}
	d.at.failf("the XML is damaged (%.100s); correct it, or %s", cause, saveAgain)
}

func (d *document) startElement(parent *element, token xml.StartElement, depth int) *element {
	e := &element{Position: d.at, path: d.path, name: token.Name.Local}
	if len(token.Attr) > maxAttributes {
		e.failf("this element has more than %d attributes; %s", maxAttributes, saveAgain)
	}
	for _, a := range token.Attr {
		e.attributes = append(e.attributes, attribute{a.Name.Local, a.Value})
	}
	// The oldest format has an element for each cell. Those are kept as CSV, in far less room.
	if e.name == "tile" && (parent.name == "data" || parent.name == "chunk") {
		parent.content = append(append(parent.content, e.text("gid", "0")...), ',')
		return e
	}
	d.count(depth)
	parent.children = append(parent.children, e)
	return e
}
