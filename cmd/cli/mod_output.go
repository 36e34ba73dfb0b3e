package cli

import (
	"io"
	"os"
	"regexp"
)

// modOutput is where mods print. On a stream of its own that is the mods' data,
// and is left alone.
func (a *app) modOutput() io.Writer {
	if sameStream(a.stdout, a.stderr) {
		return markedOutput{a.stdout}
	}
	return a.stdout
}

// sameStream is true on a terminal, and after 2>&1.
func sameStream(a, b io.Writer) bool {
	fileA, isFileA := a.(*os.File)
	fileB, isFileB := b.(*os.File)
	if !isFileA || !isFileB {
		return false
	}
	infoA, errA := fileA.Stat()
	infoB, errB := fileB.Stat()
	if errA != nil || errB != nil {
		return false
	}
	onTerminal := infoA.Mode()&infoB.Mode()&os.ModeCharDevice != 0 // Windows gives a console no identity
	return onTerminal || os.SameFile(infoA, infoB)
}

// diagnosticStart matches the label of one of the engine's lines, after any invisible characters.
var diagnosticStart = regexp.MustCompile(`(?m)^\p{Cf}*(error|warning|note):`)

// markedOutput marks the lines that would pass for the engine's. Each write must be whole lines.
type markedOutput struct{ out io.Writer }

func (m markedOutput) Write(lines []byte) (int, error) {
	if _, err := m.out.Write(diagnosticStart.ReplaceAll(lines, []byte("| $0"))); err != nil {
		return 0, err
	}
	return len(lines), nil
}
