package profile

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/script"
)

// Report is a finished run.
type Report struct {
	*Recorder
	Ticks int64
	// Elapsed covers the whole of each tick and frame, not only their handlers.
	Elapsed time.Duration
	Loops   []script.Loop
}

// Milliseconds returns the share of a duration that each of count things took.
func Milliseconds(d time.Duration, count int64) float64 {
	return float64(d) / float64(time.Millisecond) / float64(max(count, 1))
}

// outside is the time that no handler used.
func (r Report) outside() time.Duration {
	rest := r.Elapsed
	for _, cost := range r.ByMod() {
		rest -= cost.Self
	}
	return max(rest, 0)
}

// WriteTable lists every mod, the top costliest handlers, and the interpreted loops.
func (r Report) WriteTable(out io.Writer, top int) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%d ticks, %.3f ms each\n\n", r.Ticks, Milliseconds(r.Elapsed, r.Ticks))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	const heads = " ms/tick\t share\t     calls\t"
	fmt.Fprintln(table, heads+"mod")
	for _, cost := range r.ByMod() {
		fmt.Fprintf(table, "%s%s\n", r.figures(cost), cost.Mod)
	}
	fmt.Fprintf(table, "%s(the engine, between handlers)\n", r.figures(Cost{Self: r.outside(), Calls: r.Ticks}))
	fmt.Fprintln(table, "\n"+heads+"mod\tevent\thandler or system")
	sites := r.BySite()
	for _, cost := range sites[:min(top, len(sites))] {
		fmt.Fprintf(table, "%s%s\t%s\t%s\n", r.figures(cost), cost.Mod, cost.Event(), cost.Label())
	}
	if len(sites) > top {
		fmt.Fprintf(table, "and %d more; see them with --top\n", len(sites)-top)
	}
	table.Flush()
	r.writeLoops(&text)
	_, err := io.WriteString(out, hint.Printable(text.String()))
	return err
}

func (r Report) figures(cost Cost) string {
	return fmt.Sprintf("%8.3f\t%5.1f%%\t%10d\t", Milliseconds(cost.Self, r.Ticks), 100*float64(cost.Self)/float64(max(r.Elapsed, 1)), cost.Calls)
}

func (r Report) writeLoops(text *strings.Builder) {
	title := "\nCompiled loops that fell back to the interpreter:\n"
	for _, loop := range r.Loops {
		total := loop.Rows
		for _, fallback := range loop.Fallbacks {
			total += fallback.Rows
		}
		for _, fallback := range loop.Fallbacks {
			if loop.Refusal == nil && fallback.Rows > 0 {
				fmt.Fprintf(text, "%s%s:%d: for %d of %d entities, the loop at line %d %s\n",
					title, loop.File, fallback.Line, fallback.Rows, total, loop.Line, fallback.Reason)
				title = ""
			}
		}
	}
}
