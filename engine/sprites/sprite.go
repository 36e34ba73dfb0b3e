package sprites

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// The places of the fields in the sprite component.
const (
	sheetField = iota
	tagField
	speedField
	frameField
	playingField // the tag that time is counted in
	timeField    // nil until the record has been started
	dueField     // the time at which frame is next looked at
)

const maxSpeed = 1000

type spriteFields struct {
	sprite                              *ecs.Component
	sheet, tag, speed, frame, time, due *ecs.Field
	group                               *ecs.Group
}

func (s *sprites) declareSprite() {
	s.sprite = s.host.Component(ecs.Spec{
		Name: "sprite", Kind: ecs.KindRecord, Check: s.complete,
		Doc: "An animation, which plays in game time. It is drawn as an image is, and in place of one.",
		Fields: []ecs.Spec{
			sheetField: {Name: "sheet", Kind: ecs.KindString, Interned: true, Written: changeSheet,
				Doc: "A name from sprites.define, or that of an Aseprite file. Another sheet carries on from the same moment."},
			tagField: {Name: "tag", Kind: ecs.KindString, Interned: true, Optional: true, Written: changeTag,
				Doc: "A new tag starts from its beginning, and the same one carries on. With none, the whole sheet loops."},
			speedField: {Name: "speed", Kind: ecs.KindNumber, Range: &ecs.Range{Max: maxSpeed}, Default: ecs.Number(1), Doc: "0 holds the frame."},
			frameField: {Name: "frame", Kind: ecs.KindNumber, Range: &ecs.Range{Min: 1, Max: math.MaxFloat64, Whole: true}, Optional: true, Written: changeFrame,
				Doc: "The frame that shows, from 1 over the whole sheet. Set it to go there: a tag plays on, and with no tag the frame stays."},
			playingField: {Name: "playing", Kind: ecs.KindString, Interned: true, Optional: true, Hidden: true},
			timeField:    {Name: "time", Kind: ecs.KindNumber, Range: ecs.Finite(), Optional: true, Hidden: true},
			dueField:     {Name: "due", Kind: ecs.KindNumber, Range: ecs.Finite(), Optional: true, Hidden: true},
		},
	})
	field := s.sprite.Field
	s.sheet, s.tag = field("sheet"), field("tag")
	s.speed, s.frame = field("speed"), field("frame")
	s.time, s.due = field("time"), field("due")
	s.group = native.Must(s.world.Group(s.sprite))
	s.host.Method(s.sprite, native.Func{Name: "play", Params: []string{"tag?"}, Writes: true, Go: s.play,
		Doc: "Starts a tag from its beginning, even if it is the one that is playing or has ended. The default is that one."})
}

// Each of these clears what a write has outdated, for complete to fill in.

func changeSheet(record ecs.Value) {
	fields := record.Items()
	if held := !fields[tagField].Truthy() && fields[dueField].Float() == never; !held {
		fields[frameField] = ecs.Value{}
	}
}

func changeTag(record ecs.Value) {
	if fields := record.Items(); fields[tagField].Text() != fields[playingField].Text() {
		fields[frameField], fields[timeField] = ecs.Value{}, ecs.Value{}
	}
}

func changeFrame(record ecs.Value) { record.Items()[timeField] = ecs.Value{} }

// complete checks a record against its sheet, and works out whichever of its frame and its time is missing.
func (s *sprites) complete(record ecs.Value) error {
	fields := record.Items()
	sheet, err := s.sheetNamed(fields[sheetField].Text())
	if err != nil {
		return isWrong(err)
	}
	clip, err := sheet.clip(fields[tagField].Text())
	if err != nil {
		return isWrong(err)
	}
	if frame := fields[frameField]; frame.Truthy() {
		if err := sheet.checkFrame(frame.Float()); err != nil {
			return isWrong(err)
		}
	}
	hasFrame, started := fields[frameField].Truthy(), fields[timeField].Truthy()
	switch {
	case hasFrame && !started:
		time, due := sheet.seek(clip, int(fields[frameField].Float())-1)
		fields[timeField], fields[dueField] = ecs.Number(time), ecs.Number(due)
	case !hasFrame:
		if !started {
			fields[timeField], fields[dueField] = ecs.Number(0), ecs.Value{}
		}
		frame, due := clip.at(fields[timeField].Float())
		fields[frameField] = ecs.Number(float64(frame + 1))
		if fields[dueField].Float() != never { // or it would end twice
			fields[dueField] = ecs.Number(due)
		}
	}
	fields[playingField] = fields[tagField]
	return nil
}

// isWrong words an error to follow the name of a component.
func isWrong(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("is wrong: %w", err)
}

// seek returns the time at which a clip shows a frame, and when that is due to
// change. A frame from outside the clip comes just before its beginning.
func (s *sheet) seek(c *clip, frame int) (time, due float64) {
	if c == s.whole {
		return 0, never
	}
	if step := slices.Index(c.frames, frame); step >= 0 {
		return c.start(step), c.ends[step]
	}
	return -s.ticks[frame], 0
}

func (s *sprites) play(e ecs.Entity, tag *string) error {
	record := s.sprite.Get(e)
	if !record.Truthy() {
		if s.world.Exists(e) {
			return errors.New("the entity has no sprite any more; assign the whole component first")
		}
		return nil
	}
	fields := record.Items()
	if tag != nil {
		fields[tagField] = ecs.String(*tag)
	}
	return s.sprite.Set(e, ecs.Record(fields[:frameField]...))
}
