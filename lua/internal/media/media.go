// Package media is umg.graphics, umg.input and umg.audio: the Lua side of the stage.
// media.go lists the libraries, and each has a file of its own.
//
// Drawing functions run thousands of times in a frame, so they must not allocate.
package media

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/world"
)

// Declare gives mods the picture, input and sound, and the types that
// components need to refer to them.
func Declare(rt *world.Binding, s *stage.Stage) {
	rt.Stage = s
	s.ReadColor = func(v ecs.Value) (draw.Color, error) { return tintOf(rt, v) }
	meshes := &perspective{}
	for _, lib := range []bind.Library{shapeLibrary, textLibrary, penLibrary, screenLibrary, viewLibrary(rt), particleLibrary, flatMeshLibrary(meshes), perspectiveLibrary(meshes), inputLibrary, playerLibrary(rt.Runtime), audioLibrary} {
		rt.Declare(lib)
	}
	rt.SpecTypes["image"] = ecs.Spec{Kind: ecs.KindString, Interned: true, Check: imageCheck(rt.Runtime)}
	rt.SpecTypes["font"] = fontSpec(s)
	rt.SpecTypes["color"] = ecs.Spec{Kind: ecs.KindAny, Check: func(v ecs.Value) error {
		color, err := colorOf(rt, v)
		rt.NoticeBytes(color, rt.Here)
		return isWrong(err)
	}}
	rt.SpecTypes["effect"] = ecs.Spec{Kind: ecs.KindAny, Only: "table", Check: func(v ecs.Value) error {
		_, err := effectOf(rt.Runtime, rt.FromValue(nil, v))
		return isWrong(err)
	}}
}
