package replay

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/chunk"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/internal/state/snapshot"
)

// maxNamed is how many of the parts that differ an error lists.
const maxNamed = 6

// Game is what a replay is played on.
type Game interface {
	Capture() *snapshot.State
	Load(*save.Game) error
}

// Player reads a replay a step at a time.
type Player struct {
	Header Header
	// Agreed is the last tick at which the game passed a check, or -1.
	Agreed int64
	// Difference is the first check that failed, or nil. Later ones are not made.
	Difference error

	in      io.Reader
	current segment
	step    int
	levels  input.Levels
}

// NewPlayer reads the header.
func NewPlayer(r io.Reader) (*Player, error) {
	p := &Player{in: bufio.NewReader(r), Agreed: -1}
	if err := format.Open(p.in); err != nil {
		return nil, err
	}
	return p, chunk.Expect(p.in, &p.Header)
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
		if p.current.Last {
			return false, nil
		}
		p.current, p.step = segment{}, 0
		if err := chunk.Expect(p.in, &p.current); err != nil {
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
	if parts := snapshot.Differences(want.Parts, state.Parts()); len(parts) > maxNamed {
		where += fmt.Sprintf("; what differs: %s and %d more", strings.Join(parts[:maxNamed], ", "), len(parts)-maxNamed)
	} else if len(parts) > 0 {
		where += "; what differs: " + strings.Join(parts, ", ")
	}
	p.Difference = errors.New(where)
}
