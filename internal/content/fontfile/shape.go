package fontfile

import (
	"runtime"
	"slices"

	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// Glyph is one picture of a font, and where it goes. Distances are in ems, with y down.
type Glyph struct {
	ID uint16
	// Cluster is the index of the first letter that it stands for.
	Cluster       int32
	X, Y, Advance float64
}

// Run is letters of one script and direction, which are Text[Start:End]. The rest is their context.
type Run struct {
	Text        []rune
	Start, End  int
	Script      language.Script
	RightToLeft bool
}

// Shape appends a run's glyphs, from left to right, and takes the steps that it used
// from a budget. If that runs out or the font's rules are broken, letters are set one by one.
func (f *Face) Shape(glyphs []Glyph, run Run, budget *int) []Glyph {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if *budget <= 0 {
		return f.unshaped(glyphs, run)
	}
	f.meter.left = *budget
	err := guarded(func() error { f.shape(run); return nil })
	*budget = f.meter.left
	if err != nil {
		*budget = 0
		f.buffer = harfbuzz.NewBuffer() // the old one was left half changed
		return f.unshaped(glyphs, run)
	}
	for i, info := range f.buffer.Info {
		at := f.buffer.Pos[i]
		glyphs = append(glyphs, Glyph{
			ID: uint16(info.Glyph), Cluster: int32(info.Cluster),
			X: float64(at.XOffset) / f.em, Y: -float64(at.YOffset) / f.em, Advance: float64(at.XAdvance) / f.em,
		})
	}
	return glyphs
}

func (f *Face) shape(run Run) {
	f.buffer.Clear()
	f.buffer.AddRunes(run.Text, run.Start, run.End-run.Start)
	f.buffer.Flags = harfbuzz.RemoveDefaultIgnorables
	// The language is left empty, since HarfBuzz would guess it from the player's environment.
	f.buffer.Props = harfbuzz.SegmentProperties{Script: run.Script, Direction: harfbuzz.LeftToRight}
	if run.RightToLeft {
		f.buffer.Props.Direction = harfbuzz.RightToLeft
	}
	f.meter.maxGlyphs = maxGrowth * (run.End - run.Start + 4)
	f.buffer.Shape(f.shaper, nil)
	f.charge(0)
	// Passing over a glyph that no subtable covers is quick, but not free.
	f.meter.left -= len(f.buffer.Info) * f.meter.subtables / 8
}

func (f *Face) unshaped(glyphs []Glyph, run Run) []Glyph {
	first := len(glyphs)
	for at := run.Start; at < run.End; at++ {
		if glyph, found := f.letter(run.Text[at]); found {
			glyph.Cluster = int32(at)
			glyphs = append(glyphs, glyph)
		}
	}
	if run.RightToLeft {
		slices.Reverse(glyphs[first:])
	}
	return glyphs
}

const (
	// maxGrowth is how many glyphs a letter may become.
	maxGrowth = 8
	// maxFrames bounds the stack, as a rule may call itself.
	maxFrames = 2000
)

// meter is the limits of the run that is being shaped.
type meter struct {
	armed           bool
	left, maxGlyphs int
	subtables       int
	calls           int
}

// charge panics once a run has passed a limit. A rule may look along all of the
// run, so it costs more in a long one.
func (f *Face) charge(steps int) {
	m, glyphs := &f.meter, len(f.buffer.Info)
	m.left -= steps * (1 + glyphs/64)
	if m.left < 0 || glyphs > m.maxGlyphs {
		panic(errTooCostly)
	}
	m.calls++
	if m.calls%1024 == 0 && runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		panic(errTooCostly)
	}
}

// toll is a subtable that matches nothing. One stands before each real subtable and
// charges for it, since HarfBuzz has no other place to hang a meter.
type toll struct {
	tables.GSUBLookup
	tables.GPOSLookup
	tables.Coverage
	face *Face
	cost int
}

// Cov at first gives the real coverage, from which HarfBuzz learns what glyphs may skip the toll.
func (t *toll) Cov() tables.Coverage {
	if t.face.meter.armed {
		return t
	}
	return t.Coverage
}

func (t *toll) Index(glyph tables.GlyphID) (int, bool) {
	if _, covered := t.Coverage.Index(glyph); covered {
		t.face.charge(t.cost)
	} else {
		t.face.charge(1)
	}
	return 0, false
}

func (f *Face) startShaper(substitutions, positionings ruleCosts) {
	for i := range f.metrics.GSUB.Lookups {
		addTolls(f, &f.metrics.GSUB.Lookups[i].Subtables, substitutions[i])
	}
	for i := range f.metrics.GPOS.Lookups {
		addTolls(f, &f.metrics.GPOS.Lookups[i].Subtables, positionings[i])
	}
	f.shaper = harfbuzz.NewFont(f.metrics)
	f.buffer = harfbuzz.NewBuffer()
	f.meter.armed = true
}

func addTolls[T interface{ Cov() tables.Coverage }](f *Face, subtables *[]T, costs []int) {
	var tolled []T
	for i, subtable := range *subtables {
		// HarfBuzz knows a lookup that runs backwards by its first subtable.
		if _, reverse := any(subtable).(tables.ReverseChainSingleSubs); !reverse {
			tolled = append(tolled, any(&toll{Coverage: subtable.Cov(), face: f, cost: costs[i]}).(T))
		}
		tolled = append(tolled, subtable)
	}
	*subtables = tolled
	f.meter.subtables += len(tolled)
}
