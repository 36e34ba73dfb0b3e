package draw

import (
	"iter"
	"strings"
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
	// A line's height, and the depth of its baseline, in ems.
	lineHeight, baseline = 1.25, 0.97
)

// TextStyle says how text looks. The zero style is the regular font at size 16.
type TextStyle struct {
	Size  float64
	Font  Font
	Align Align
	// Wrap is the width at which lines are broken, or 0.
	Wrap float64
}

func (s TextStyle) size() float64 {
	if s.Size == 0 {
		return defaultTextSize
	}
	return s.Size
}

// Measure returns the room that text takes, which is the same on every display.
func (s TextStyle) Measure(text string) (width, height float64) {
	for _, lineWidth := range s.Lines(text) {
		width = max(width, lineWidth)
		height += float64(lineHeight * s.size())
	}
	return width, height
}

// Bound is a quick limit on both the width and the height of text.
func (s TextStyle) Bound(text string) float64 {
	const emsPerByte = 2.5 // the most is for a tab in the mono font
	return emsPerByte * s.size() * float64(len(text)+1)
}

// Lines returns each line that text is shown as, and its width.
func (s TextStyle) Lines(text string) iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for paragraph := range strings.SplitSeq(text, "\n") {
			for more := true; more; more = paragraph != "" {
				end, width := s.firstLine(paragraph)
				if !yield(paragraph[:end], width) {
					return
				}
				paragraph = strings.TrimLeft(paragraph[end:], " ")
			}
		}
	}
}

// firstLine breaks at the last space that fits, or failing that within a word.
func (s TextStyle) firstLine(paragraph string) (end int, width float64) {
	face := typefaces[s.Font]()
	space, widthAtSpace := 0, 0.0
	for at, r := range paragraph {
		if r == ' ' {
			space, widthAtSpace = at, width
		}
		_, advance := face.letter(r)
		if s.Wrap > 0 && at > 0 && width+float64(advance*s.size()) > s.Wrap {
			if space > 0 {
				return space, widthAtSpace
			}
			return at, width
		}
		width += float64(advance * s.size())
	}
	return len(paragraph), width
}
