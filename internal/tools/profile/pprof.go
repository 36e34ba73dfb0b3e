package profile

import (
	"io"
	"slices"
	"strconv"
	"strings"

	pprof "github.com/google/pprof/profile"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/sim"
)

// WritePprof writes a profile whose stacks are chains of handlers, each sample
// tagged with its mod.
func (r Report) WritePprof(out io.Writer) error {
	p := &pprof.Profile{
		SampleType:    []*pprof.ValueType{{Type: "calls", Unit: "count"}, {Type: "time", Unit: "nanoseconds"}},
		DurationNanos: int64(r.Elapsed),
	}
	locations := map[Site]*pprof.Location{}
	sample := func(chain []*node) {
		last := chain[len(chain)-1]
		s := &pprof.Sample{Value: []int64{last.calls, int64(last.self)}, Label: map[string][]string{"mod": {last.Mod}}}
		for _, n := range slices.Backward(chain) {
			if locations[n.Site] == nil {
				locations[n.Site] = addLocation(p, n.Site)
			}
			s.Location = append(s.Location, locations[n.Site])
		}
		p.Sample = append(p.Sample, s)
	}
	r.root.walk(nil, sample)
	sample([]*node{{Site: Site{sim.Engine, "engine", "between handlers"}, calls: r.Ticks, self: r.outside()}})
	return p.Write(out)
}

func addLocation(p *pprof.Profile, site Site) *pprof.Location {
	id := uint64(len(p.Location) + 1)
	function := &pprof.Function{ID: id, Name: hint.Printable(site.Event() + " " + site.Label())}
	if cut := strings.LastIndex(site.Name, ":"); cut >= 0 {
		if line, err := strconv.ParseInt(site.Name[cut+1:], 10, 64); err == nil {
			function.Filename, function.StartLine = site.Name[:cut], line
		}
	}
	location := &pprof.Location{ID: id, Line: []pprof.Line{{Function: function, Line: function.StartLine}}}
	p.Function = append(p.Function, function)
	p.Location = append(p.Location, location)
	return location
}
