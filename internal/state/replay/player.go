package replay

import (
	"errors"
	"fmt"
	"io"

	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/chunk"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/internal/state/snapshot"
)

// Game is what a replay is played on.
type Game interface {
	Capture() *snapshot.State
	Load(*save.Game) error
	Restart(seed uint64) error
}

// Player reads a replay a step at a time.
type Player struct {
	Header Header
	// Difference is the first check that failed, or nil. Later ones are not made.
	Difference error
	Cursor

	in *io.SectionReader
	// first is where the segments start.
	first int64
}

// Cursor is a place in a replay. To go back or on to one, assign it to the player's.
type Cursor struct {
	// Position is the number of steps played.
	Position int64
	// Agreed is the last tick at which the game passed a check, or -1.
	Agreed int64

	next    int64 // the offset of the next segment
	current segment
	step    int
	levels  input.Levels
}

// NewPlayer reads the header.
func NewPlayer(in *io.SectionReader) (*Player, error) {
	p := &Player{in: in}
	if err := format.Open(in); err != nil {
		return nil, err
	}
	if err := chunk.Expect(in, &p.Header); err != nil {
		return nil, err
	}
	p.first, _ = in.Seek(0, io.SeekCurrent) // which cannot fail
	p.Rewind()
	return p, nil
}

// Rewind goes back to the start.
func (p *Player) Rewind() { p.Cursor = Cursor{Agreed: -1, next: p.first} }

// read decodes the segment at an offset, and returns that of the next.
func (p *Player) read(offset int64, into any) (next int64, err error) {
	rest := io.NewSectionReader(p.in, offset, p.in.Size()-offset)
	err = chunk.Expect(rest, into)
	length, _ := rest.Seek(0, io.SeekCurrent) // which cannot fail
	return offset + length, err
}

// CountSteps reads the whole file, or as much as is good.
func (p *Player) CountSteps() (steps int64) {
	for offset := p.first; ; {
		var counted struct {
			Steps int `cbor:"steps"`
		}
		next, err := p.read(offset, &counted)
		if err != nil {
			return steps
		}
		steps += int64(min(max(counted.Steps, 0), maxSteps))
		offset = next
	}
}

// Advance makes any check and load that is due, and says whether a step follows.
// Call it before the first step and after each.
func (p *Player) Advance(game Game) (more bool, err error) {
	for p.step >= p.current.Steps {
		p.check(game)
		if p.current.Load != nil {
			if err := game.Load(p.current.Load); err != nil {
				return false, fmt.Errorf("the save in it cannot be loaded: %w", err)
			}
		}
		if p.current.Restart != nil {
			if err := game.Restart(*p.current.Restart); err != nil {
				return false, fmt.Errorf("the game cannot start again: %w", err)
			}
		}
		if p.current.Last {
			return false, nil
		}
		p.current, p.step = segment{}, 0
		p.next, err = p.read(p.next, &p.current)
		if err != nil {
			return false, err
		}
		if p.current.Steps > maxSteps {
			return false, snapshot.Damaged("a segment of %d steps", p.current.Steps)
		}
	}
	return true, nil
}

// Frame returns the input of the next step.
func (p *Player) Frame() input.Frame {
	frame := input.Frame{Levels: p.levels}
	if changes := p.current.Changes; len(changes) > 0 && changes[0].Step <= p.step {
		frame = changes[0].Frame
		p.current.Changes = changes[1:]
	}
	p.levels = frame.Levels
	p.step++
	p.Position++
	return frame
}

func (p *Player) check(game Game) {
	want := p.current.Check
	if want == nil || p.Difference != nil {
		return
	}
	state := game.Capture()
	if state.Hash() == want.Hash {
		p.Agreed = want.Ticks
		return
	}
	where := fmt.Sprintf("it first differs from the recording at tick %d, and last agreed at tick %d", want.Ticks, p.Agreed)
	if p.Agreed < 0 {
		where = fmt.Sprintf("it differs from the recording from the start, at tick %d", want.Ticks)
	}
	where += snapshot.WhatDiffers(want.Parts, state.Parts())
	p.Difference = errors.New(where)
}
