package hint

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable escapes whatever could steer a terminal: control characters other
// than newline and tab, other line separators, direction overrides, and bytes that are not UTF-8.
func Printable(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\n' || r == '\t':
			out.WriteRune(r)
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
		text = text[size:]
	}
	return out.String()
}

// Message is [Printable] for one entry of a log or a report. Every line after
// the first is indented, so that a line at the margin always begins an entry,
// whatever text a mod has put in the one before.
func Message(text string) string {
	lines := strings.Split(Printable(text), "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" && lines[i][0] != ' ' && lines[i][0] != '\t' {
			lines[i] = "  " + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

// OneLine is [Printable] for a name or a cell of a table, which may not break its line.
func OneLine(text string) string { return lineBreaks.Replace(Printable(text)) }

var lineBreaks = strings.NewReplacer("\n", `\n`, "\t", `\t`)
