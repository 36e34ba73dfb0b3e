package check

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/script"
)

// Count returns how many findings have a severity.
func Count(findings []script.Finding, severity script.Severity) (count int) {
	for _, f := range findings {
		if f.Severity == severity {
			count++
		}
	}
	return count
}

// WriteText writes a line for each finding, and then the totals.
func WriteText(out io.Writer, findings []script.Finding) error {
	var text strings.Builder
	for _, f := range findings {
		text.WriteString(hint.Message(fmt.Sprintf("%s%s: %s", place(f), f.Severity, f.Message)) + "\n")
	}
	var totals []string
	for _, severity := range []script.Severity{script.Error, script.Warning, script.Note} {
		total := fmt.Sprintf("%d %s", Count(findings, severity), severity)
		if Count(findings, severity) != 1 {
			total += "s"
		}
		totals = append(totals, total)
	}
	_, err := fmt.Fprintln(out, text.String()+strings.Join(totals, ", "))
	return err
}

func place(f script.Finding) string {
	switch {
	case f.File == "":
		return ""
	case f.Line > 0:
		return fmt.Sprintf("%s:%d: ", f.File, f.Line)
	}
	return f.File + ": "
}

type jsonFinding struct {
	Mod      string          `json:"mod"`
	File     string          `json:"file"`
	Line     int             `json:"line"`
	Severity script.Severity `json:"severity"`
	Code     string          `json:"code"`
	Message  string          `json:"message"`
}

// WriteJSON writes one object, on one line.
func WriteJSON(out io.Writer, findings []script.Finding) error {
	report := struct {
		Errors   int           `json:"errors"`
		Warnings int           `json:"warnings"`
		Findings []jsonFinding `json:"findings"`
	}{Count(findings, script.Error), Count(findings, script.Warning), []jsonFinding{}}
	for _, f := range findings {
		report.Findings = append(report.Findings, jsonFinding{f.Mod, f.File, f.Line, f.Severity, f.Code, hint.Printable(f.Message)})
	}
	return json.NewEncoder(out).Encode(report)
}
