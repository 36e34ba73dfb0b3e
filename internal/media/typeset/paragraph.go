package typeset

import (
	"slices"
	"sync/atomic"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
	"golang.org/x/text/unicode/norm"

	"github.com/umg/umg/internal/content/fontfile"
)

const (
	softHyphen    = '\u00ad'
	unknownLetter = '\ufffd'
	tabWidth      = 4 // in spaces

	// The time that these take grows faster than their length.
	maxClusterLetters = 32
	maxRunLetters     = 256
	maxBidiLetters    = 4096

	// A font's rules may take so many steps. The costliest Noto font takes under 1,500 for a letter.
	stepsPerLetter    = 20_000
	maxParagraphSteps = 100_000_000
)

// paragraph is shaped text with no line feeds. Distances are in ems.
type paragraph struct {
	clusters []cluster // in the order that they were written
	glyphs   []Glyph   // each placed from its cluster's left edge
	hyphen   Glyph
	// hyphenAdvance is what a line gains by ending at a soft hyphen.
	hyphenAdvance float64
	mixed         bool // whether any of it runs from right to left
	own           bool // whether the font is a game's own

	steps int
	// unpaid is the work of shaping it, until a frame has been charged for that.
	unpaid atomic.Int64
}

// cluster is what a reader takes for one letter. It is never split between lines.
type cluster struct {
	advance     float64
	offset      int32 // in bytes
	first, last int32 // its glyphs
	level       bidi.Level
	kind        clusterKind
	// breaks says that a line may start with it, or for a space, after it.
	breaks bool
}

type clusterKind uint8

const (
	visible clusterKind = iota
	space
	hyphenation
	blank
	// merged is part of a ligature that an earlier cluster holds.
	merged
)

func invisible(r rune) bool { return r >= softHyphen && harfbuzz.IsDefaultIgnorable(r) }

// shaper makes a paragraph.
type shaper struct {
	*paragraph
	font *Font
	// letters is the text as it is shaped, with accents composed, and owners the cluster of each.
	letters []rune
	owners  []int32
	runs    []run
	script  language.Script // of the last letter that had one
}

// run is letters that are shaped together.
type run struct {
	start, end int
	face       *Face
	script     language.Script
	level      bidi.Level
}

func shape(font *Font, text string) *paragraph {
	s := shaper{paragraph: &paragraph{own: font.own != nil}, font: font}
	written := []rune(text)
	s.split(text, written)
	budget := min(stepsPerLetter*len(written), maxParagraphSteps)
	s.steps = budget
	var shaped []fontfile.Glyph
	for _, r := range s.runs {
		shaped = r.face.Shape(shaped[:0], fontfile.Run{Text: s.letters, Start: r.start, End: r.end, Script: r.script, RightToLeft: r.level%2 == 1}, &budget)
		s.place(r.face, shaped)
	}
	s.steps -= max(budget, 0)
	const stepsToSplit = 200
	s.unpaid.Store(int64(s.steps + stepsToSplit*len(written)))
	s.finishClusters()
	return s.paragraph
}

// split finds the clusters and the runs.
func (s *shaper) split(text string, written []rune) {
	var segments segmenter.Segmenter
	segments.Init(written)
	breaks := make([]bool, len(written))
	for lines := segments.LineIterator(); lines.Next(); {
		breaks[lines.Line().Offset] = true
	}
	offsets := make([]int32, 0, len(written))
	for offset := range text {
		offsets = append(offsets, int32(offset))
	}
	levels := bidiLevels(written)
	s.script = firstScript(written)
	for graphemes := segments.GraphemeIterator(); graphemes.Next(); {
		g := graphemes.Grapheme()
		// Unicode allows no break before a carriage return, which here is only half of a line's end.
		c := cluster{offset: offsets[g.Offset], level: levels[g.Offset], breaks: breaks[g.Offset] || g.Text[0] == '\r'}
		s.mixed = s.mixed || c.level > 0
		s.add(c, g.Text[:min(len(g.Text), maxClusterLetters)])
	}
}

// bidiLevels returns how deep each letter is in changes of direction. An odd level runs from right to left.
func bidiLevels(letters []rune) []bidi.Level {
	levels := make([]bidi.Level, len(letters))
	var algorithm bidi.Paragraph
	for start := 0; start < len(letters); start += maxBidiLetters {
		runs := algorithm.Segment(letters[start:min(start+maxBidiLetters, len(letters))], bidi.Neutral)
		for i := range runs.NumRuns() {
			r := runs.Run(i)
			for at := r.Start; at < r.End; at++ {
				levels[start+at] = r.Level
			}
		}
	}
	return levels
}

func firstScript(letters []rune) language.Script {
	for _, r := range letters {
		if script := language.LookupScript(r); script.Strong() {
			return script
		}
	}
	return language.Latin
}

func (s *shaper) add(c cluster, letters []rune) {
	switch first := letters[0]; {
	case first == '\t':
		_, glyph := s.lone(' ')
		c.kind, c.advance = blank, tabWidth*glyph.Advance
	case first == softHyphen:
		face, glyph := s.lone('-')
		s.hyphen, s.hyphenAdvance = Glyph{Face: face, ID: glyph.ID}, glyph.Advance
		c.kind = hyphenation
	case first == '\r' || invisible(first) && len(letters) == 1:
		c.kind = blank
	default:
		if first == ' ' && len(letters) == 1 {
			c.kind = space
		}
		s.addToRun(c.level, letters)
	}
	s.clusters = append(s.clusters, c)
}

func (s *shaper) lone(r rune) (*Face, fontfile.Glyph) {
	face, _ := s.choose([]rune{r})
	glyph, _ := face.Letter(r)
	return face, glyph
}

func (s *shaper) addToRun(level bidi.Level, letters []rune) {
	if script := language.LookupScript(letters[0]); script.Strong() {
		s.script = script
	}
	face, letters := s.choose(letters)
	next := run{start: len(s.letters), face: face, script: s.script, level: level}
	if last := len(s.runs) - 1; last < 0 || !s.continues(s.runs[last], next) {
		s.runs = append(s.runs, next)
	}
	s.letters = append(s.letters, letters...)
	for range letters {
		s.owners = append(s.owners, int32(len(s.clusters)))
	}
	s.runs[len(s.runs)-1].end = len(s.letters)
}

// continues ends a long run after a space if it can, where the cut does not show.
func (s *shaper) continues(last, next run) bool {
	length := last.end - last.start
	if length >= maxRunLetters || length >= maxRunLetters/4 && s.letters[last.end-1] == ' ' {
		return false
	}
	return last.face == next.face && last.script == next.script && last.level == next.level
}

// choose returns a face for a cluster, and the letters to ask it for. Failing one that
// has them all, it settles for the first letter and what marks come with it.
func (s *shaper) choose(letters []rune) (*Face, []rune) {
	if len(letters) > 1 {
		letters = []rune(norm.NFC.String(string(letters)))
	}
	if unicode.IsControl(letters[0]) {
		return s.font.style().Face, []rune{unknownLetter}
	}
	var nearest *Face
	for face := range s.font.faces(letters[0], s.script) {
		// HarfBuzz can build an accented letter from its parts.
		if face.has(letters) || face.Grid == 0 && face.has([]rune(norm.NFD.String(string(letters)))) {
			return face, letters
		}
		if nearest == nil && face.has(letters[:1]) {
			nearest = face
		}
	}
	if nearest == nil {
		return s.font.style().Face, []rune{unknownLetter}
	}
	return nearest, slices.DeleteFunc(letters, func(r rune) bool { return !nearest.has([]rune{r}) })
}

// place hands a run's glyphs to their clusters. Those of one cluster come together.
func (s *shaper) place(face *Face, shaped []fontfile.Glyph) {
	for _, glyph := range shaped {
		c := &s.clusters[s.owners[glyph.Cluster]]
		if c.first == c.last {
			c.first = int32(len(s.glyphs))
		}
		s.glyphs = append(s.glyphs, Glyph{Face: face, ID: glyph.ID, X: c.advance + glyph.X, Y: glyph.Y})
		c.last = int32(len(s.glyphs))
		c.advance += glyph.Advance
	}
}

// finishClusters marks the parts of ligatures, and the spaces at which a line may end.
func (s *shaper) finishClusters() {
	breaks := true
	for i := range slices.Backward(s.clusters) {
		c := &s.clusters[i]
		if c.kind == space {
			c.breaks = breaks
		} else if c.kind == visible && c.first == c.last {
			c.kind, c.breaks = merged, false
		}
		breaks = c.breaks
	}
}
