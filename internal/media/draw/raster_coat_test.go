package draw

import (
	"bytes"
	"testing"
)

func TestCoatPaintsAsBlendDoes(t *testing.T) {
	color := Color{0.1, 0.25, 0.4, 0.5}
	var byCoat []byte
	for value := range 256 {
		byCoat = append(byCoat, byte(value), byte(value*7), byte(255-value), 255)
	}
	byBlend := bytes.Clone(byCoat)
	coatOf(color).lay(byCoat)
	for at := 0; at < len(byBlend); at += 4 {
		blend(byBlend[at:], color)
	}
	if !bytes.Equal(byCoat, byBlend) {
		t.Errorf("a coat gave %v, and blending %v", byCoat, byBlend)
	}
}
