// Package media is umg.graphics, umg.input and umg.audio: the Lua side of the stage.
package media

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/lua/internal/api"
)

// Declare gives mods the picture, input and sound, and the types that
// components need to refer to them.
func Declare(rt *api.Runtime, s *stage.Stage) {
	rt.Stage = s
	for _, lib := range []api.Library{shapeLibrary, penLibrary, viewLibrary, particleLibrary, newPerspectiveLibrary(), inputLibrary, audioLibrary} {
		rt.Declare(lib)
	}
	rt.SpecTypes["image"] = ecs.Spec{Kind: ecs.KindString, Interned: true, Check: imageCheck(rt)}
	rt.SpecTypes["color"] = ecs.Spec{Kind: ecs.KindAny, Check: func(v ecs.Value) error {
		color, err := colorOf(rt, v)
		rt.NoticeBytes(color, rt.Here)
		return isWrong(err)
	}}
	rt.SpecTypes["effect"] = ecs.Spec{Kind: ecs.KindAny, Only: "table", Check: func(v ecs.Value) error {
		_, err := effectOf(rt, rt.FromValue(nil, v))
		return isWrong(err)
	}}
}
