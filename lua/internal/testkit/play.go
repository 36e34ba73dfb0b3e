package testkit

import (
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/events"
	"github.com/umg/umg/lua/internal/vm"
)

const (
	// maxTicks, an hour, ends a test that waits in a loop for what never comes.
	maxTicks = 3600 * native.TickRate
	// defaultWait is how many seconds a wait lasts unless the test says otherwise.
	defaultWait = 10
)

// test is the Go side of the object that a test is given.
type test struct {
	*file
	script.Player
	// next is the input of the coming tick.
	next input.Frame
	// player is whose input the test gives. Zero means player 1.
	player int
}

// Class implements bind.Object.
func (*test) Class() *bind.Class { return testClass }

// method gives a binding its test, and refuses a call from inside a handler.
func method(run func(*test, bind.Call) int) func(bind.Call) int {
	return func(c bind.Call) int {
		if c.Bus.Running() != nil {
			c.Fail("only the test itself can do this, not a handler; move the call out of the handler")
		}
		return run(bind.Self[*test](c), c)
	}
}

var timeMethods = []bind.Func{
	{Name: "step", Params: "ticks: integer?", Doc: "Plays one tick, or so many.",
		Go: method(func(t *test, c bind.Call) int {
			t.steps(c, count(c, "ticks", bind.NumberOr(c.Arg(2), 1)))
			return 0
		})},
	{Name: "wait", Params: "seconds: number", Doc: "Plays for so many simulated seconds.",
		Go: method(func(t *test, c bind.Call) int {
			t.steps(c, ticksIn(c, c.Number(2)))
			return 0
		})},
	{Name: "waitUntil", Params: "condition: function, seconds: number?", Returns: "any", Go: method((*test).waitUntil),
		Doc: "Plays until the condition gives a true value, and returns that. It fails after `seconds`, by default 10."},
	{Name: "flush", Doc: "Applies pending deletions and changes of group membership, without playing a tick.",
		Go: method(func(t *test, c bind.Call) int {
			t.play(c, c.Flush)
			return 0
		})},
}

// play runs part of the game, and stops the test if that raised an error.
func (t *test) play(c bind.Call, part func()) {
	before := c.Log.ErrorCount
	c.Holding = false
	c.VM.Pause(part)
	c.Holding = true
	if err := c.VM.Fatal(); err != nil {
		c.Rethrow(err)
	}
	if c.Log.ErrorCount > before {
		c.Fail("a handler failed in tick %d", c.Ticks)
	}
}

func (t *test) steps(c bind.Call, ticks int64) {
	if c.Ticks+ticks > maxTicks {
		c.Fail("a test may play for one simulated hour; look for a loop that waits for ever")
	}
	for range ticks {
		frame := t.next
		t.next.Events = nil
		t.play(c, func() { _ = t.Play(frame) }) // its only error is the fatal one, which play reads
	}
}

func ticksIn(c bind.Call, seconds float64) int64 {
	if seconds < 0 {
		c.Fail("seconds must be 0 or more, not %s", number.Format(seconds))
	}
	return int64(min(events.TicksIn(seconds), maxTicks+1))
}

// until plays until done, and says whether that came within the seconds in argument 3.
func (t *test) until(c bind.Call, done func() bool) (seconds string, ok bool) {
	limit := bind.NumberOr(c.Arg(3), defaultWait)
	for left := ticksIn(c, limit); !done(); left-- {
		if left == 0 {
			return number.Format(limit), false
		}
		t.steps(c, 1)
	}
	return "", true
}

func (t *test) waitUntil(c bind.Call) int {
	result := vm.Nil
	seconds, ok := t.until(c, func() bool {
		result = c.Apply(c.Arg(2))
		return result.Truthy()
	})
	if !ok {
		c.Fail("the condition was still %s after %s s", bind.Describe(result), seconds)
	}
	return c.Return(result)
}
