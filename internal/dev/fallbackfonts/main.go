// Command fallbackfonts writes the fonts in internal/media/typeset/fallback/fonts.
// It needs Debian's fonts-noto-core, fonts-noto-mono and libharfbuzz-bin.
//
// Start at main.go.
package main

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

const notoFolder = "/usr/share/fonts/truetype/noto"

// alphabets is Latin, Greek and Cyrillic with their accents, punctuation and currency signs.
const alphabets = "20-52F,1E00-1FFF,2010-205E,20A0-20BF,2116,25CC,2C60-2C7F,A720-A7FF"

var styles = map[string]string{"regular": "NotoSans-Regular", "bold": "NotoSans-Bold", "mono": "NotoSansMono-Regular"}

// scripts is the Noto family for each ISO 15924 code.
var scripts = map[string]string{
	"Adlm": "SansAdlam", "Arab": "SansArabic", "Armn": "SansArmenian", "Bali": "SansBalinese", "Batk": "SansBatak",
	"Beng": "SansBengali", "Bugi": "SansBuginese", "Cakm": "SansChakma", "Cans": "SansCanadianAboriginal", "Cham": "SansCham",
	"Cher": "SansCherokee", "Deva": "SansDevanagari", "Ethi": "SansEthiopic", "Geor": "SansGeorgian",
	"Gujr": "SansGujarati", "Guru": "SansGurmukhi", "Hebr": "SansHebrew", "Java": "SansJavanese", "Kali": "SansKayahLi",
	"Khmr": "SansKhmer", "Knda": "SansKannada", "Lana": "SansTaiTham", "Laoo": "SansLao", "Lepc": "SansLepcha", "Limb": "SansLimbu",
	"Lisu": "SansLisu", "Mand": "SansMandaic", "Mlym": "SansMalayalam", "Mong": "SansMongolian", "Mtei": "SansMeeteiMayek",
	"Mymr": "SansMyanmar", "Newa": "SansNewa", "Nkoo": "SansNKo", "Olck": "SansOlChiki", "Orya": "SansOriya", "Osge": "SansOsage",
	"Plrd": "SansMiao", "Rohg": "SansHanifiRohingya", "Saur": "SansSaurashtra", "Sinh": "SansSinhala", "Sund": "SansSundanese",
	"Sylo": "SansSylotiNagri", "Syrc": "SansSyriac", "Tale": "SansTaiLe", "Talu": "SansNewTaiLue", "Taml": "SansTamil",
	"Tavt": "SansTaiViet", "Telu": "SansTelugu", "Tfng": "SansTifinagh", "Thaa": "SansThaana", "Thai": "SansThai",
	"Tibt": "SerifTibetan", "Vaii": "SansVai", "Wcho": "SansWancho", "Yiii": "SansYi",
}

func main() {
	for style, file := range styles {
		write(style, subset(file, alphabets))
	}
	for code, family := range scripts {
		write(code, subset("Noto"+family+"-Regular", "*"))
	}
	write("pixels", pixels())
}

// subset drops a font's hints, names of glyphs and optional features.
func subset(file, letters string) []byte {
	command := exec.Command("hb-subset", "--no-hinting", "--output-file=-", "--unicodes="+letters, filepath.Join(notoFolder, file+".ttf"))
	command.Stderr = os.Stderr
	data, err := command.Output()
	check(err)
	return data
}

// pixels makes one face of bitmapfont's, which would link all six. typeset's pixels.go has the layout.
func pixels() []byte {
	widths := make([]byte, 1<<16)
	var rows []byte
	for r := range widths {
		for _, face := range []font.Face{bitmapfont.Face, bitmapfont.FaceSC, bitmapfont.FaceTC} {
			if picture, width := pictureOf(face, rune(r)); picture != [16]uint16{} {
				widths[r] = byte(width)
				rows, _ = binary.Append(rows, binary.LittleEndian, picture)
				break
			}
		}
	}
	return append(widths, rows...)
}

func pictureOf(face font.Face, r rune) (picture [16]uint16, width int) {
	bounds, mask, from, _, _ := face.Glyph(fixed.Point26_6{}, r)
	for y := range picture {
		for x := range bounds.Dx() {
			_, _, _, alpha := mask.At(from.X+x, from.Y+y).RGBA()
			picture[y] |= uint16(alpha&1) << x
		}
	}
	return picture, bounds.Dx()
}

func write(name string, data []byte) {
	var packed bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = zipper.Write(data)
	check(zipper.Close())
	check(os.WriteFile(filepath.Join(os.Args[1], name+".gz"), packed.Bytes(), 0o644))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
