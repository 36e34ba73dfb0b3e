package draw

import (
	"cmp"
	"iter"

	"github.com/umg/umg/internal/media/typeset"
)

// Font is a built-in font or a game's own. Nil is the regular one.
type Font = *typeset.Font

// The built-in fonts.
var (
	Regular = typeset.Regular
	Bold    = typeset.Bold
	Mono    = typeset.Mono
)

// Align says which part of each line of text is at the x given.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

const (
	defaultTextSize = 16
	// A line's usual height, and the depth of its baseline then, in ems.
	lineHeight, baseline = 1.25, 0.97
)

// TextStyle says how text looks. The zero style is the regular font at size 16.
type TextStyle struct {
	Size  float64
	Font  Font
	Align Align
	// Wrap is the width at which lines are broken, or 0.
	Wrap float64
	// LineHeight is in ems, or 0 for the usual one.
	LineHeight float64
}

func (s TextStyle) size() float64 { return cmp.Or(s.Size, defaultTextSize) }

func (s TextStyle) lineHeight() float64 { return cmp.Or(s.LineHeight, lineHeight) }

func (s TextStyle) block(text string) typeset.Block {
	return typeset.Block{Text: text, Font: cmp.Or(s.Font, Regular), Size: s.size(), Wrap: s.Wrap}
}

// Check says whether text is too long to be shown whole.
func (s TextStyle) Check(text string) error { return s.block(text).Check() }

// Measure returns the room that text takes, which is the same on every display.
func (s TextStyle) Measure(text string) (width, height float64) {
	for line := range s.block(text).Lines {
		width = max(width, line.Width)
		height += float64(s.lineHeight() * s.size())
	}
	return width, height
}

// Bound is a quick limit on both the width and the height of text.
func (s TextStyle) Bound(text string) float64 {
	const emsPerByte = 2.5 // the most is for a tab in the mono font
	return max(emsPerByte, s.LineHeight) * s.size() * float64(len(text)+1)
}

// Lines returns each line that text is shown as, and its width.
func (s TextStyle) Lines(text string) iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for line := range s.block(text).Lines {
			if !yield(line.Text, line.Width) {
				return
			}
		}
	}
}
