package wire

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/snapshot"
)

const (
	// maxEventName is enough for the longest binding.
	maxEventName = 800
	maxHash      = 64
	// maxCount keeps sums of counts, and counts as durations, from overflowing.
	maxCount = 1 << 36
	// maxStepEvents leaves room for those that the host adds for each player.
	maxStepEvents = input.MaxPlayers * 8 * MaxEvents
)

// ErrProtocol is wrapped by the error of a peer that has broken the protocol.
var ErrProtocol = errors.New("it sent something that umg does not")

// Violation says how a peer has broken the protocol.
func Violation(what string) error { return fmt.Errorf("%w: %s", ErrProtocol, what) }

// Encode returns a message's bytes.
func Encode(m *Message) []byte { return snapshot.Marshal(m) }

// Decode reads a stranger's message. In one that it returns, all numbers are in
// range, and all names and reasons are fit to show.
func Decode(data []byte) (*Message, error) {
	m := &Message{}
	if snapshot.Unmarshal(data, m) != nil {
		return nil, Violation("a message that cannot be read")
	}
	kinds := []bool{m.Hello != nil, m.Ask != nil, m.Input != nil, m.Differs != nil, m.Welcome != nil,
		m.Start != nil, len(m.Chunk) > 0, m.Step != nil, m.Idle != nil, m.End != nil, m.Bye != nil}
	if first := slices.Index(kinds, true); first < 0 || slices.Contains(kinds[first+1:], true) {
		return nil, Violation("a message of no one kind")
	}
	if !m.inRange() {
		return nil, Violation("a value that is out of range")
	}
	m.cleanTexts()
	return m, nil
}

func (m *Message) inRange() bool {
	switch {
	case m.Ask != nil:
		return areCounts(m.Ask.Epoch, m.Ask.Played)
	case m.Input != nil:
		in := m.Input
		return areCounts(in.Stamp, in.Played+1, in.Received) && len(in.Events) <= MaxEvents && all(in.Events, Event.IsOwn)
	case m.Differs != nil:
		return areCounts(m.Differs.Epoch, m.Differs.Step) && len(m.Differs.Parts) <= MaxParts
	case m.Welcome != nil:
		return m.Welcome.Seat >= 2 && m.Welcome.Seat <= input.MaxPlayers && isFileSize(m.Welcome.PackSize)
	case m.Start != nil:
		return areCounts(m.Start.Epoch-1, m.Start.Played) && isFileSize(m.Start.Size)
	case m.Step != nil:
		s := m.Step
		return areCounts(s.Number, s.Stamp, s.Echo) && len(s.Hash) <= maxHash && len(s.Events) <= maxStepEvents && all(s.Events, Event.isSound)
	case m.Idle != nil:
		return m.Idle.Awaited >= 0 && m.Idle.Awaited < input.MaxPlayers
	case m.End != nil:
		return areCounts(m.End.Played) && len(m.End.Hash) <= maxHash
	}
	return len(m.Chunk) <= ChunkSize
}

func all[T any](items []T, ok func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !ok(item) })
}

func areCounts(numbers ...int64) bool {
	return all(numbers, func(n int64) bool { return n >= 0 && n <= maxCount })
}

func isFileSize(size int) bool { return size > 0 && size <= MaxFile }

func (e Event) isSound() bool {
	finite := math.Abs(e.X) <= math.MaxFloat32 && math.Abs(e.Y) <= math.MaxFloat32
	return finite && e.Player >= 0 && e.Player <= input.MaxPlayers && len(e.Name) <= maxEventName && utf8.ValidString(e.Name)
}

// IsOwn says whether a player could have made the event with their own hands. It
// names no player: the host does that.
func (e Event) IsOwn() bool {
	if e.Player != 0 || !e.isSound() {
		return false
	}
	switch e.Kind {
	case input.Press, input.Release:
		return input.IsButton(e.Name)
	case input.Text:
		return utf8.RuneCountInString(e.Name) == 1
	case input.Wheel, input.ReleaseAll, input.Point, input.Tilt, input.Resize, input.Pilot:
		return e.Name == ""
	}
	return e.Kind == input.Bind
}

func (m *Message) cleanTexts() {
	switch {
	case m.Hello != nil:
		m.Hello.Name = Clean(m.Hello.Name, MaxName)
	case m.Differs != nil:
		for i := range m.Differs.Parts {
			part := &m.Differs.Parts[i]
			part.Name = Clean(part.Name, 2*MaxName)
		}
	case m.Welcome != nil:
		m.Welcome.Title = Clean(m.Welcome.Title, MaxName)
	case m.Start != nil:
		m.Start.Report = Clean(m.Start.Report, MaxText)
	case m.Bye != nil:
		m.Bye.Reason = Clean(m.Bye.Reason, MaxText)
	}
}

// Clean makes a stranger's text one harmless line of at most so many bytes.
func Clean(text string, limit int) string {
	text = hint.OneLine(text[:min(len(text), limit+utf8.UTFMax)])
	for len(text) > limit {
		_, size := utf8.DecodeLastRuneInString(text)
		text = text[:len(text)-size]
	}
	return text
}
