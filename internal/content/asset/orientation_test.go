package asset

import (
	"encoding/binary"
	"image"
	"slices"
	"testing"
)

func exifWith(orientation uint16, order binary.ByteOrder) []byte {
	mark := "MM"
	if order == binary.LittleEndian {
		mark = "II"
	}
	header, _ := binary.Append([]byte(mark), order, struct {
		Magic  uint16
		Offset uint32
	}{42, 8})
	exif, _ := binary.Append(header, order, []uint16{2, 0x010F, 2, 0, 0, 0, 0, 0x0112, 3, 0, 0, orientation, 0})
	return exif
}

// photos are the starts of files that have an orientation.
func photos(orientation uint16) [][]byte {
	segment := func(body []byte) []byte {
		return append(binary.BigEndian.AppendUint16([]byte("\xff\xe1"), uint16(len(body)+2)), body...)
	}
	start, mark := []byte("\xff\xd8"), []byte("Exif\x00\x00")
	big, little := exifWith(orientation, binary.BigEndian), exifWith(orientation, binary.LittleEndian)
	return [][]byte{
		slices.Concat(start, segment(append(mark, big...))),
		slices.Concat(start, segment([]byte("http://ns.adobe.com/xap/1.0/\x00")), []byte{0xFF}, segment(append(mark, little...))),
		slices.Concat([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\x01gAMAx....\x00\x00\x00"), []byte{byte(len(big))}, []byte("eXIf"), big, []byte("....")),
	}
}

// letters is "abc" over "def".
var letters = &image.RGBA{Pix: []byte("a...b...c...d...e...f..."), Stride: 12, Rect: image.Rect(0, 0, 3, 2)}

func TestEveryOrientationIsShownUpright(t *testing.T) {
	for orientation, want := range []string{"abc/def", "abc/def", "cba/fed", "fed/cba", "def/abc", "ad/be/cf", "da/eb/fc", "fc/eb/da", "cf/be/ad", "abc/def"} {
		for form, file := range photos(uint16(orientation)) {
			shown, got := upright(letters, file), ""
			for at := 0; at < len(shown.Pix); at += 4 {
				if at > 0 && at%shown.Stride == 0 {
					got += "/"
				}
				got += string(shown.Pix[at])
			}
			if got != want {
				t.Errorf("orientation %d in form %d shows %s, want %s", orientation, form, got, want)
			}
		}
	}
}

func FuzzOrientation(f *testing.F) {
	for _, file := range photos(6) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if shown := upright(letters, file); len(shown.Pix) != len(letters.Pix) {
			t.Errorf("the picture has become %v", shown.Rect)
		}
	})
}
