package wire_test

import (
	"bytes"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/umg/umg/internal/app/netplay/wire"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/replay"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/internal/state/snapshot"
)

var events = wire.Pack([]input.Event{
	{Kind: input.Press, Name: "w"}, {Kind: input.Text, Name: "é"}, {Kind: input.Tilt, X: -0.5, Y: 3}, input.BindEvent("shoot", []string{"x"}),
})

var samples = []wire.Message{
	{Hello: &wire.Hello{Name: "Ann"}},
	{Ask: &wire.Ask{}},
	{Input: &wire.Input{Stamp: 9, Events: events, Played: -1}},
	{Differs: &wire.Differs{Epoch: 1, Step: 60, Parts: []snapshot.Part{{Name: "component x", Sum: 7}}}},
	{Welcome: &wire.Welcome{Seat: 2, Title: "arena", PackSize: 100}},
	{Start: &wire.Start{Epoch: 1, Size: 10, Report: "it differed"}},
	{Chunk: []byte("PK")},
	{Step: &wire.Step{Number: 1, Events: events, Hash: "abc"}},
	{Idle: &wire.Idle{}},
	{End: &wire.End{}},
	{Bye: &wire.Bye{Reason: "full"}},
}

func TestMessagesSurviveTheWire(t *testing.T) {
	for _, m := range samples {
		data := wire.Encode(&m)
		if got, err := wire.Decode(data); err != nil || !bytes.Equal(wire.Encode(got), data) {
			t.Errorf("%x gives %+v, %v", data, got, err)
		}
	}
}

func TestBadMessagesAreRefused(t *testing.T) {
	inputOf := func(events ...wire.Event) wire.Message { return wire.Message{Input: &wire.Input{Events: events}} }
	for name, m := range map[string]wire.Message{
		"nothing":          {},
		"two kinds":        {Ask: &wire.Ask{}, Bye: &wire.Bye{}},
		"another's input":  inputOf(wire.Event{Kind: input.Press, Name: "w", Player: 1}),
		"a leave":          inputOf(wire.Event{Kind: input.Leave}),
		"an unknown kind":  inputOf(wire.Event{Kind: 200}),
		"an unknown key":   inputOf(wire.Event{Kind: input.Press, Name: "any"}),
		"a speech":         inputOf(wire.Event{Kind: input.Text, Name: "ab"}),
		"broken text":      inputOf(wire.Event{Kind: input.Text, Name: "\xff"}),
		"NaN":              inputOf(wire.Event{Kind: input.Point, X: math.NaN()}),
		"a flood":          inputOf(wire.Pack(make([]input.Event, wire.MaxEvents+1))...),
		"a vast clock":     {Input: &wire.Input{Stamp: math.MaxInt64}},
		"a vast count":     {Input: &wire.Input{Played: math.MaxInt64}},
		"the host's seat":  {Welcome: &wire.Welcome{Seat: 1, PackSize: 1}},
		"a vast pack":      {Welcome: &wire.Welcome{Seat: 2, PackSize: wire.MaxFile + 1}},
		"a vast chunk":     {Chunk: make([]byte, wire.ChunkSize+1)},
		"the ninth player": {Step: &wire.Step{Events: []wire.Event{{Player: 9}}}},
	} {
		if _, err := wire.Decode(wire.Encode(&m)); !errors.Is(err, wire.ErrProtocol) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, m := range samples {
		f.Add(wire.Encode(&m))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := wire.Decode(data)
		if err != nil {
			return
		}
		if _, err := wire.Decode(wire.Encode(m)); err != nil {
			t.Errorf("it cannot be passed on: %v", err)
		}
		if m.Hello != nil && (m.Hello.Name != hint.OneLine(m.Hello.Name) || len(m.Hello.Name) > wire.MaxName) {
			t.Errorf("the name is %q", m.Hello.Name)
		}
		if m.Step != nil {
			for _, state := range input.NewStates(2) {
				_ = state.Define("shoot", "space")
				state.Apply(input.Frame{Events: wire.Unpack(m.Step.Events)})
			}
		}
	})
}

func originOf(t testing.TB, path string) []byte {
	start := &save.Game{Header: save.Header{Mods: []save.Mod{{Name: "arena", Path: path}}}}
	origin, err := wire.EncodeOrigin(replay.Header{Revision: replay.Revision, Mods: start.Header.Mods, Start: start})
	if err != nil {
		t.Fatal(err)
	}
	return origin
}

func TestAnOriginHasNoPaths(t *testing.T) {
	if !bytes.Equal(originOf(t, "/home/ann/arena"), originOf(t, "")) {
		t.Error("the path is sent")
	}
}

func FuzzDecodeOrigin(f *testing.F) {
	f.Add(originOf(f, ""))
	f.Fuzz(func(t *testing.T, data []byte) {
		if header, err := wire.DecodeOrigin(data); (header == nil) == (err == nil) {
			t.Errorf("got %v, %v", header, err)
		}
	})
}

// pipe is one end of a connection with no delay.
type pipe struct{ in, out *[][]byte }

func (p pipe) Send(data []byte) { *p.out = append(*p.out, data) }
func (p pipe) Close()           {}

func (p pipe) Receive() (data []byte, _ error) {
	if len(*p.in) > 0 {
		data, *p.in = (*p.in)[0], (*p.in)[1:]
	}
	return data, nil
}

var hostKey = wire.NewHostKey("word")

func TestAMessageCannotBeAlteredOrRepeated(t *testing.T) {
	guestKey := &wire.Key{Word: "word"}
	for name, meddle := range map[string]func(sent, hello []byte) [][]byte{
		"altered":   func(sent, _ []byte) [][]byte { return [][]byte{append([]byte{sent[0] ^ 1}, sent[1:]...)} },
		"repeated":  func(sent, _ []byte) [][]byte { return [][]byte{sent, sent} },
		"reordered": func(_, hello []byte) [][]byte { return [][]byte{hello} },
	} {
		var up, down [][]byte
		host, guest := wire.Greet(pipe{&up, &down}, hostKey), wire.Call(pipe{&down, &up}, guestKey, wire.Hello{Name: "Ann"})
		_, _ = guest.Receive()
		hello := up[0]
		if m, err := host.Receive(); err != nil || m.Hello.Name != "Ann" {
			t.Fatal(m, err)
		}
		guest.Send(wire.Message{Ask: &wire.Ask{}})
		up = meddle(up[0], hello)
		_, first := host.Receive()
		if _, second := host.Receive(); !errors.Is(errors.Join(first, second), wire.ErrProtocol) {
			t.Errorf("%s: %v, %v", name, first, second)
		}
		up = [][]byte{hello}
		if _, err := wire.Greet(pipe{&up, &down}, hostKey).Receive(); !errors.Is(err, wire.ErrWrongKey) {
			t.Errorf("an overheard hello gives %v", err)
		}
	}
}

func FuzzFirstMessage(f *testing.F) {
	f.Add([]byte(strings.Repeat("x", 60)))
	f.Fuzz(func(t *testing.T, data []byte) {
		up, down := [][]byte{append([]byte{}, data...)}, [][]byte{}
		if m, err := wire.Greet(pipe{&up, &down}, hostKey).Receive(); m != nil || err == nil {
			t.Errorf("a stranger gets in with %v", m)
		}
	})
}
