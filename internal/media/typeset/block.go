package typeset

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// maxShaped is how many bytes of a block may need shaping or wrapping.
	maxShaped = 256 << 10
	// stepsPerByte counts the steps of costly fonts toward that limit.
	stepsPerByte = 2000
)

var errTooLong = fmt.Errorf("the text is over %d KB, which is too much to wrap or shape; show a page at a time", maxShaped>>10)

// Block is text to be set in a font. Size and Wrap are in any one unit.
type Block struct {
	Text string
	Font *Font
	Size float64
	// Wrap is the width at which lines are broken, or 0.
	Wrap float64
}

// Line is a line of a block.
type Line struct {
	Text  string
	Width float64

	size     float64
	style    *style     // if it is plain
	shaped   *paragraph // if not
	clusters []cluster
	hyphen   bool
}

// Glyph is a picture of a face, at a distance from the left end of a line's baseline.
type Glyph struct {
	Face *Face
	ID   uint16
	X, Y float64
}

// Check says whether the block is too long for [Block.Lines] to give all of it.
func (b Block) Check() error {
	if len(b.Text) <= maxShaped {
		return nil
	}
	left := maxShaped
	for text := range strings.SplitSeq(b.Text, "\n") {
		if _, plain := b.plainWidth(text); !plain {
			left -= len(text)
		}
	}
	if left < 0 {
		return errTooLong
	}
	return nil
}

// Lines yields each line, from the top.
func (b Block) Lines(yield func(Line) bool) {
	left := maxShaped
	for text := range strings.SplitSeq(b.Text, "\n") {
		if width, plain := b.plainWidth(text); plain {
			if !yield(Line{Text: text, Width: width, size: b.Size, style: b.Font.style()}) {
				return
			}
			continue
		}
		if left <= 0 {
			return
		}
		text = text[:min(len(text), left)]
		p := b.Font.library.cache.shaped(b.Font, text)
		left -= max(len(text), p.steps/stepsPerByte)
		if !b.wrap(text, p, yield) {
			return
		}
	}
}

// plainWidth measures a paragraph that needs neither shaping nor wrapping, as most do.
func (b Block) plainWidth(text string) (width float64, plain bool) {
	if b.Font.own != nil {
		return 0, text == ""
	}
	style := b.Font.style()
	for _, r := range text {
		glyph := style.plain(r)
		if glyph.id == 0 {
			return 0, false
		}
		width += float64(glyph.advance * b.Size)
	}
	return width, !(b.Wrap > 0 && width > b.Wrap)
}

func (b Block) wrap(text string, p *paragraph, yield func(Line) bool) bool {
	for rest := p.clusters; len(rest) > 0; {
		line := b.firstLine(p, rest)
		start, end := int(rest[0].offset), len(text)
		rest = rest[len(line.clusters):]
		if len(rest) > 0 {
			end = int(rest[0].offset)
		}
		line.Text = text[start:end]
		if !yield(line) {
			return false
		}
		for len(rest) > 0 && rest[0].kind == space {
			rest = rest[1:]
		}
	}
	return true
}

// firstLine ends at the last break that fits, or failing that within a word.
func (b Block) firstLine(p *paragraph, clusters []cluster) Line {
	line := Line{size: b.Size, shaped: p}
	width := 0.0
	for i, c := range clusters {
		if i > 0 && c.breaks && (c.kind == space || clusters[i-1].kind != space) {
			hyphen, total := clusters[i-1].kind == hyphenation, width
			if hyphen {
				total += float64(p.hyphenAdvance * b.Size)
			}
			if !hyphen || total <= b.Wrap {
				line.clusters, line.Width = clusters[:i], total
				line.hyphen = hyphen
			}
		}
		advance := float64(c.advance * b.Size)
		if b.Wrap > 0 && i > 0 && c.kind != merged && width+advance > b.Wrap {
			if line.clusters == nil {
				line.clusters, line.Width = clusters[:i], width
			}
			return line
		}
		width += advance
	}
	return Line{Width: width, size: b.Size, shaped: p, clusters: clusters}
}

// Plain says whether the line is all in a built-in font, with no shaping.
func (l Line) Plain() bool { return l.shaped == nil }

// Own says whether the line is in a game's own font.
func (l Line) Own() bool { return !l.Plain() && l.shaped.own }

// TakeWork returns about how many steps shaping the line took, the first time that anyone asks.
func (l Line) TakeWork() int {
	if l.Plain() {
		return 0
	}
	return int(l.shaped.unpaid.Swap(0))
}

// Glyphs yields the line's glyphs, from left to right.
func (l Line) Glyphs(yield func(Glyph) bool) {
	if l.Plain() {
		l.plainGlyphs(yield)
		return
	}
	clusters := l.clusters
	if l.shaped.mixed {
		var room [128]cluster
		clusters = append(room[:0], clusters...)
		reorder(clusters)
	}
	x := 0.0
	for _, c := range clusters {
		glyphs, advance := l.shaped.glyphs[c.first:c.last], c.advance
		if l.hyphen && c == l.clusters[len(l.clusters)-1] {
			glyphs, advance = []Glyph{l.shaped.hyphen}, l.shaped.hyphenAdvance
		}
		for _, glyph := range glyphs {
			glyph.X, glyph.Y = x+float64(glyph.X*l.size), glyph.Y*l.size
			if !yield(glyph) {
				return
			}
		}
		x += float64(advance * l.size)
	}
}

func (l Line) plainGlyphs(yield func(Glyph) bool) {
	x := 0.0
	for _, r := range l.Text {
		glyph := l.style.plain(r)
		if r > ' ' && !yield(Glyph{Face: l.style.Face, ID: glyph.id, X: x}) {
			return
		}
		x += float64(glyph.advance * l.size)
	}
}

// reorder puts clusters as they are seen, by rule L2 of the bidirectional algorithm:
// each stretch at a level or deeper is reversed, from the deepest level up.
func reorder(clusters []cluster) {
	deepest := slices.MaxFunc(clusters, func(a, b cluster) int { return int(a.level) - int(b.level) }).level
	for level := deepest; level > 0; level-- {
		start := 0
		for end := range len(clusters) + 1 {
			if end == len(clusters) || clusters[end].level < level {
				slices.Reverse(clusters[start:end])
				start = end + 1
			}
		}
	}
}
