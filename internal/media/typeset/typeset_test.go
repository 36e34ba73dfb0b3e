package typeset

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/umg/umg/internal/content/asset"
	_ "github.com/umg/umg/internal/dev/seeded"
	"github.com/umg/umg/internal/media/typeset/fallback"
)

func glyphsOf(f *Font, text string) (glyphs []Glyph) {
	for line := range (Block{Text: text, Font: f, Size: 16}).Lines {
		glyphs = slices.AppendSeq(glyphs, line.Glyphs)
	}
	return glyphs
}

func textsOf(b Block) (lines []string) {
	for line := range b.Lines {
		lines = append(lines, line.Text)
	}
	return lines
}

// gameWith returns the fonts of a game that ships some of the fallbacks as its own.
func gameWith(t testing.TB, names ...string) *Library {
	files := fstest.MapFS{"assets/broken.ttf": {Data: []byte("OTTO")}}
	for _, name := range names {
		data, err := fallback.Read(name)
		if err != nil {
			t.Fatal(err)
		}
		files["assets/my"+name+".ttf"] = &fstest.MapFile{Data: data}
	}
	assets := asset.NewLibrary()
	if err := assets.Add("m", files); err != nil {
		t.Fatal(err)
	}
	return NewLibrary(assets)
}

// releasedLines is how the first release measured and wrapped, which saved games may depend on.
func releasedLines(face *sfnt.Font, paragraph string, size, wrap float64) (lines []string) {
	firstLine := func() (int, float64) {
		space, widthAtSpace, width := 0, 0.0, 0.0
		for at, r := range paragraph {
			if r == ' ' {
				space, widthAtSpace = at, width
			}
			id, _ := face.GlyphIndex(nil, r)
			units, _ := face.GlyphAdvance(nil, id, 2048, font.HintingNone)
			advance := float64(float64(units) / 2048 * size)
			if wrap > 0 && at > 0 && width+advance > wrap {
				if space > 0 {
					return space, widthAtSpace
				}
				return at, width
			}
			width += advance
		}
		return len(paragraph), width
	}
	for more := true; more; more = paragraph != "" {
		end, width := firstLine()
		lines = append(lines, fmt.Sprint(paragraph[:end], width))
		paragraph = strings.TrimLeft(paragraph[end:], " ")
	}
	return lines
}

func TestWordsMeasureAndWrapAsTheyWereReleased(t *testing.T) {
	for f, ttf := range map[*Font][]byte{Regular: goregular.TTF, Bold: gobold.TTF, Mono: gomono.TTF} {
		face, _ := sfnt.Parse(ttf)
		rapid.Check(t, func(t *rapid.T) {
			b := Block{
				Font: f, Text: rapid.StringMatching(`( {0,3}[AVTofily0-9éßŁλЖ']{1,9}[.,:]? ){0,9}[a-z]{0,5}`).Draw(t, "text"),
				Size: rapid.Float64Range(5, 40).Draw(t, "size"), Wrap: rapid.Float64Range(-20, 300).Draw(t, "wrap"),
			}
			var got []string
			for line := range b.Lines {
				got = append(got, fmt.Sprint(line.Text, line.Width))
			}
			if want := releasedLines(face, b.Text, b.Size, b.Wrap); !slices.Equal(got, want) {
				t.Fatalf("got %q, want %q", got, want)
			}
		})
	}
}

func TestPlainLettersAreTheSameWhenShaped(t *testing.T) {
	for _, f := range []*Font{Regular, Bold, Mono} {
		for r := range rune(1 << 16) {
			if glyph := f.style().plain(r); glyph.id != 0 && shape(f, string(r)).clusters[0].advance != glyph.advance {
				t.Errorf("%q is another width in %s", r, f.style().name)
			}
		}
	}
}

func TestLinesBreakByUnicodesRules(t *testing.T) {
	// A letter of the mono font is 6 wide, and a Japanese one 10.
	for text, want := range map[string]string{
		"well-known":                  "well-|known",
		"a 10\u00a0km":                "a|10\u00a0km",
		"ab cde !":                    "ab|cde !",
		"abc\u200bdefgh":              "abc\u200b|defgh",
		"abc\u00adde\u00adfgh":        "abc\u00adde\u00ad|fgh",
		"abc\u00addef\u00adgh":        "abc\u00ad|def\u00adgh",
		"日本語です。「はい」":                  "日本語で|す。「は|い」",
		"abcdeq\u0303\u0323f":         "abcdeq\u0303\u0323|f",
		"a\r\n\nb\xff":                "a\r||b\xff",
		"\u05d0\u05d1\u05d2 abcde fg": "\u05d0\u05d1\u05d2|abcde|fg",
	} {
		if got := strings.Join(textsOf(Block{Text: text, Font: Mono, Size: 10, Wrap: 40}), "|"); got != want {
			t.Errorf("%q breaks as %q, want %q", text, got, want)
		}
	}
}

func TestReadingOrder(t *testing.T) {
	for written, seen := range map[string]string{
		"ab אבג cd":    "ab גבא cd",
		"אב ab cd גד":  "דג ab cd בא",
		"אב 12, (גד)!": "!(דג) ,12 בא",
	} {
		var want []Glyph
		for _, r := range seen {
			want = append(want, glyphsOf(Regular, "\u200e"+string(r))...)
		}
		if !slices.EqualFunc(glyphsOf(Regular, written), want, func(a, b Glyph) bool { return a.Face == b.Face && a.ID == b.ID }) {
			t.Errorf("%q is not shown in the order %+q", written, seen)
		}
	}
}

func TestAGamesFontJoinsLettersAndStandsInForOthers(t *testing.T) {
	game := gameWith(t, "Arab", "regular")
	arabic, _ := game.Font("myArab")
	forms := map[uint16]bool{}
	for _, glyph := range glyphsOf(arabic, "ههه") {
		forms[glyph.ID] = glyph.Face == arabic.own
	}
	if len(forms) != 3 || forms[glyphsOf(arabic, "ه")[0].ID] {
		t.Errorf("a letter has the forms %v within a word", forms)
	}
	if glyphsOf(game.Regular(), "ه")[0].Face != arabic.own || glyphsOf(arabic, "x")[0].Face != Regular.style().Face {
		t.Error("the fonts do not stand in for one another")
	}
	latin, _ := game.Font("myregular")
	if kerned := glyphsOf(latin, "AV")[1].X; kerned >= glyphsOf(latin, "AH")[1].X || len(glyphsOf(latin, "fi")) != 1 {
		t.Error("the font is not kerned, or has no ligatures")
	}
	for name, want := range map[string]string{"blod": `try "bold"`, "myarba": `try "myArab"`, "broken": "m/assets/broken.ttf: the font is damaged"} {
		if _, err := game.Font(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", name, err, want)
		}
	}
}

func shown(f *Font, text string) bool {
	glyphs := glyphsOf(f, text)
	return len(glyphs) > 0 && glyphs[0] != glyphsOf(f, "\ufffd")[0]
}

func TestAlphabetsAreWholeAndAccentsMayBeSeparate(t *testing.T) {
	for _, f := range []*Font{Regular, Bold, Mono} {
		for _, block := range [][2]rune{{0xc0, 0x2af}, {0x370, 0x3e1}, {0x400, 0x52f}, {0x1e00, 0x1fff}} {
			for r := block[0]; r <= block[1]; r++ {
				apart := norm.NFD.String(string(r))
				together := norm.NFC.String(apart)
				if unicode.IsLetter(r) && (!shown(f, string(r)) || !slices.Equal(glyphsOf(f, "\u200e"+apart), glyphsOf(f, "\u200e"+together))) {
					t.Errorf("%s lacks %+q, or shows %+q otherwise", f.style().name, r, apart)
				}
			}
		}
	}
}

func TestEveryFallbackShowsItsScript(t *testing.T) {
	samples := map[string]rune{}
	for r := rune(0x1ffff); r > 0x500; r-- {
		if unicode.IsLetter(r) {
			samples[language.LookupScript(r).String()] = r
		}
	}
	files, _ := fs.Glob(fallback.Files, fallback.Path("[A-Z]*"))
	for _, file := range files {
		name := file[len("fonts/"):][:4]
		sample := string(samples[name])
		if glyphsOf(Regular, sample)[0].Face != fallbackFace(name) || !slices.Equal(Fallbacks("a"+sample), []string{file}) {
			t.Errorf("%s is not what shows %+q", file, sample)
		}
	}
	for _, r := range "开始游戏繁體日本語あゲ한국똠。" {
		if !shown(Bold, string(r)) || !shown(Bold, norm.NFD.String(string(r))) {
			t.Errorf("%c is not shown", r)
		}
	}
	if len(files) < 50 || len(Fallbacks("Café\t— 1\n")) > 0 {
		t.Errorf("there are %d scripts, and plain text needs %v", len(files), Fallbacks("Café\t— 1\n"))
	}
}

// A tick may measure text, so a new fallback font or shaper that moved these would break replays.
func TestWidthsStayAsTheyAre(t *testing.T) {
	for text, want := range map[string]float64{
		"Tiếng Việt q\u0303": 94.53895859375, "日本語 한국어": 108.606494140625, "مرحبا بالعالم": 83.65989414062501, "क्षत्रिय สวัสดี": 80.147994140625,
	} {
		for line := range (Block{Text: text, Font: Regular, Size: 17.3}).Lines {
			if line.Width != want {
				t.Errorf("%q is %v wide, want %v", text, line.Width, want)
			}
		}
	}
}

func TestTextThatWasShapedCostsNoAllocation(t *testing.T) {
	for _, text := range []string{"Score: 100", "Wave 3 of 12 is on its way", "得点 שלום 12"} {
		allocations := testing.AllocsPerRun(10, func() {
			for line := range (Block{Text: text, Font: Bold, Size: 16, Wrap: 90}).Lines {
				for glyph := range line.Glyphs {
					_ = glyph
				}
			}
		})
		if allocations > 0 {
			t.Errorf("%q allocates %v times", text, allocations)
		}
	}
}

func TestTooMuchToShape(t *testing.T) {
	b := Block{Text: strings.Repeat("word ", maxShaped/4), Font: Regular, Size: 16}
	if b.Check() != nil || textsOf(b)[0] != b.Text {
		t.Error("plain text has a limit")
	}
	b.Wrap = 100
	if b.Check() == nil {
		t.Error("wrapped text has none")
	}
}

func FuzzLines(f *testing.F) {
	for _, text := range []string{"a b\u00adc\t\r\n\xff", "אב (c) \u2067د\u2069 12", "क्षि ក្រ 한\u0301", "\u0301 \u200d😀\ufe0f\u2029x"} {
		f.Add(text, 30.0)
	}
	f.Fuzz(func(t *testing.T, text string, wrap float64) {
		var whole strings.Builder
		for line := range (Block{Text: text, Font: Regular, Size: 16, Wrap: wrap}).Lines {
			whole.WriteString(line.Text)
			_ = slices.Collect(line.Glyphs)
		}
		if bare := strings.NewReplacer(" ", "", "\n", ""); len(text) < 1000 && bare.Replace(whole.String()) != bare.Replace(text) {
			t.Errorf("%q became %q", text, whole.String())
		}
	})
}

func BenchmarkLine(b *testing.B) {
	own, _ := gameWith(b, "regular").Font("myregular")
	const text = "Wave 12 of 30, score 1234567"
	run := func(name string, f *Font, text func(int) string) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				for line := range (Block{Text: text(i), Font: f, Size: 16}).Lines {
					for glyph := range line.Glyphs {
						_ = glyph
					}
				}
			}
		})
	}
	run("built-in", Regular, func(int) string { return text })
	run("cached", own, func(int) string { return text })
	run("new", own, func(i int) string { return fmt.Sprint(text[:21], 1_000_000+i) })
}
