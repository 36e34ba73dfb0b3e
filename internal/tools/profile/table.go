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
	// Lines come from playing the same game again, or are nil.
	Lines *Lines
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

const outsideLabel = "(the engine, between handlers)"

// WriteTable lists every mod, the top costliest handlers, functions and lines, the slowest ticks, and the interpreted loops.
func (r Report) WriteTable(out io.Writer, top int) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%d ticks, %.3f ms each\n", r.Ticks, Milliseconds(r.Elapsed, r.Ticks))
	if slowest := r.worst.slowest; len(slowest) > 0 {
		fmt.Fprintf(&text, "the worst is tick %d, of %.3f ms\n", slowest[0].Tick, Milliseconds(slowest[0].Took, 1))
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	r.writeCosts(table, top)
	r.Lines.writeCosts(table, top)
	r.writeSlowest(table)
	table.Flush()
	r.writeLoops(&text)
	_, err := io.WriteString(out, hint.Printable(text.String()))
	return err
}

func (r Report) writeCosts(table io.Writer, top int) {
	const heads = "\n ms/tick\t   worst\tin tick\t share\t     calls\t"
	fmt.Fprintln(table, heads+"mod")
	for _, cost := range r.ByMod() {
		fmt.Fprintf(table, "%s%s\n", r.figures(cost), cost.Mod)
	}
	fmt.Fprintf(table, "%s%s\n", r.figures(Cost{Self: r.outside(), Calls: r.Ticks, Worst: r.worst.outside}), outsideLabel)
	fmt.Fprintln(table, heads+"mod\tevent\thandler or system")
	sites := r.BySite()
	for _, cost := range sites[:min(top, len(sites))] {
		fmt.Fprintf(table, "%s%s\n", r.figures(cost), cells(cost.Site))
	}
	if len(sites) > top {
		fmt.Fprintf(table, "and %d more; see them with --top\n", len(sites)-top)
	}
}

func (r Report) figures(cost Cost) string {
	share := 100 * float64(cost.Self) / float64(max(r.Elapsed, 1))
	return fmt.Sprintf("%8.3f\t%8.3f\t%7d\t%5.1f%%\t%10d\t",
		Milliseconds(cost.Self, r.Ticks), Milliseconds(cost.Worst.Took, 1), cost.Worst.Tick, share, cost.Calls)
}

func cells(s Site) string {
	return s.Mod + "\t" + hint.OneLine(s.Event()) + "\t" + hint.OneLine(s.Label())
}

func (r Report) writeSlowest(table io.Writer) {
	for _, tick := range r.worst.slowest {
		fmt.Fprintf(table, "\nTick %d took %.3f ms, of which:\n", tick.Tick, Milliseconds(tick.Took, 1))
		for _, cost := range tick.Costliest {
			fmt.Fprintf(table, "%8.3f\t%7d x\t%s\n", Milliseconds(cost.Self, 1), cost.Calls, cells(cost.Site))
		}
		fmt.Fprintf(table, "%8.3f\t\t%s\n", Milliseconds(tick.Outside, 1), outsideLabel)
		r.Lines.writeTick(table, tick.Tick)
	}
}

func (r Report) writeLoops(text *strings.Builder) {
	title := "\nCompiled loops that fell back to the interpreter:\n"
	for _, loop := range r.Loops {
		total := loop.Rows
		for _, fallback := range loop.Fallbacks {
			total += fallback.Rows
		}
		for _, fallback := range loop.Fallbacks {
			if fallback.Rows > 0 {
				fmt.Fprintf(text, "%s%s:%d: for %d of %d entities, the loop at line %d %s\n",
					title, hint.OneLine(fallback.File), fallback.Line, fallback.Rows, total, loop.Line, hint.OneLine(fallback.Reason))
				title = ""
			}
		}
	}
}
