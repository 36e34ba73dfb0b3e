package draw

import (
	"bytes"
	"testing"
)

func TestBlendTablePaintsAsBlendDoes(t *testing.T) {
	color := Color{0.1, 0.25, 0.4, 0.5}
	var byTable []byte
	for value := range 256 {
		byTable = append(byTable, byte(value), byte(value*7), byte(255-value), 255)
	}
	byBlend := bytes.Clone(byTable)
	newBlendTable(color).apply(byTable)
	for at := 0; at < len(byBlend); at += 4 {
		blend(byBlend[at:], color)
	}
	if !bytes.Equal(byTable, byBlend) {
		t.Errorf("the table gave %v, and blending %v", byTable, byBlend)
	}
}
