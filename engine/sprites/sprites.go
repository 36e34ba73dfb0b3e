// Package sprites is the native module for animation, and for what else a
// top-down game asks of its images: an origin, sorting by y and a hit flash. The
// mod sprites switches it on.
//
// Read sheet.go first, then clip.go for how time becomes a frame, and sprite.go
// and animate.go for the component and its system. Sheets come from define.go
// and files.go, and library.go finds them by name.
package sprites

import (
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// Module is what a manifest switches on with native: ["sprites"].
var Module = native.Module{Name: "sprites", Install: install}

// order is after combat, so that a tag set by a hit starts in the tick of the hit.
const order = 80

// AnimationEnded is the event animationEnded.
type AnimationEnded struct {
	Ent ecs.Entity
	Tag string
}

// sprites is the module's part of one world.
type sprites struct {
	host  native.Host
	world *ecs.World

	library
	spriteFields
	flash flashes

	animationEnded *bus.Event[AnimationEnded]
	ended          []AnimationEnded // in this tick
}

func install(host native.Host) error {
	s := &sprites{host: host, world: host.World(), library: library{defined: map[string]*sheet{}}}
	s.declareFiles()
	s.declareDefine()
	s.declareDrawing()
	s.declareSprite()
	s.declareFlash()
	origin := host.Component(ecs.Spec{
		Name: "origin", Kind: ecs.KindRecord, Doc: "The point of an image or a sprite that sits at x, y. It is turned, scaled and mirrored about that point.",
		Fields: []ecs.Spec{
			{Name: "x", Kind: ecs.KindNumber, Range: ecs.Finite(), Default: ecs.Number(0.5), Doc: "0 is the left edge, and 1 the right."},
			{Name: "y", Kind: ecs.KindNumber, Range: ecs.Finite(), Default: ecs.Number(0.5), Doc: "0 is the top edge, and 1 the bottom."},
		},
	})
	ySort := host.Component(ecs.Spec{Name: "ySort", Kind: ecs.KindBool,
		Doc: "Among the entities of one drawDepth that have it, lower on screen is in front. They all cover the images that lack it."})
	host.StyleImages(native.ImageStyle{
		Pictures: s.pictures,
		OriginX:  origin.Field("x"), OriginY: origin.Field("y"),
		YSort:      ySort.Field(""),
		FlashColor: s.flash.color, FlashStrength: s.flash.strength,
	})
	s.animationEnded = native.Must(bus.DefineEvent[AnimationEnded](host.Bus(), "animationEnded",
		"A tag that does not loop has shown its last frame for its time. The sprite stays on that frame."))
	host.System("flashes", order, s.fadeFlashes)
	host.System("sprites", order, s.animate)
	return nil
}

// pictures appends the frame that each row shows. A save may name a sheet or a frame that has since gone.
func (s *sprites) pictures(t *ecs.Table, pictures []*native.Picture) []*native.Picture {
	if !t.Has(s.sprite) {
		return pictures
	}
	names, frames := t.Column(s.sheet).View(), t.Column(s.frame).View()
	var name float64
	var sheet *sheet
	for row := range t.Len() {
		if sheet == nil || names.At(row) != name {
			name = names.At(row)
			sheet = s.sheetAt(name)
		}
		var picture *native.Picture
		if frame := frames.At(row); frame >= 1 && frame <= float64(len(sheet.pictures)) {
			picture = &sheet.pictures[int(frame)-1]
		}
		pictures = append(pictures, picture)
	}
	return pictures
}
