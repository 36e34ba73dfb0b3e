package widgets

import (
	"fmt"
	"strings"
	"time"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/media/draw"
)

// Centred returns a style that puts the middle of each line at x.
func Centred(style draw.TextStyle) draw.TextStyle {
	style.Align = draw.Centre
	return style
}

// RightAligned returns a style that puts the end of each line at x.
func RightAligned(style draw.TextStyle) draw.TextStyle {
	style.Align = draw.Right
	return style
}

// WidthOf measures a line.
func WidthOf(text string, style draw.TextStyle) float64 {
	width, _ := style.Measure(text)
	return width
}

// HeightOf measures so many lines.
func HeightOf(lines int, style draw.TextStyle) float64 {
	_, height := style.Measure("")
	return height * float64(lines)
}

// Wrap breaks a stranger's text into at most limit lines, ending with an
// ellipsis if there was more.
func Wrap(text string, style draw.TextStyle, width float64, limit int) (lines []string) {
	if text == "" {
		return nil
	}
	longest := 400 * limit // more than the lines can show
	style.Wrap = max(width, 1)
	for line := range style.Lines(strings.ReplaceAll(hint.Printable(text[:min(len(text), longest)]), "\t", "  ")) {
		if len(lines) == limit {
			lines[limit-1] = shortened(lines[limit-1], style, width)
			break
		}
		lines = append(lines, line)
	}
	return lines
}

func shortened(line string, style draw.TextStyle, width float64) string {
	style.Wrap = 0
	letters := []rune(line)
	for len(letters) > 0 && WidthOf(string(letters)+"…", style) > width {
		letters = letters[:len(letters)-1]
	}
	return string(letters) + "…"
}

// Clock writes a length of time as a stopwatch does.
func Clock(length time.Duration) string {
	seconds := int(length.Seconds())
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
