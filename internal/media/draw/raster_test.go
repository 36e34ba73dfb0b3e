package draw

import (
	"bytes"
	"testing"
)

func TestBlendTablePaintsAsBlendDoes(t *testing.T) {
	color := Color{0.1, 0.25, 0.4, 0.5}
	for blend := range Blend(len(BlendNames)) {
		var byTable []byte
		for value := range 256 {
			byTable = append(byTable, byte(value), byte(value*7), byte(255-value), byte(value*3))
		}
		byBlend := bytes.Clone(byTable)
		newBlendTable(blend, color).apply(byTable)
		for at := 0; at < len(byBlend); at += 4 {
			blend.apply(byBlend[at:], color)
		}
		if !bytes.Equal(byTable, byBlend) {
			t.Errorf("%s: the table gave %v, and blending %v", BlendNames[blend], byTable, byBlend)
		}
	}
}
