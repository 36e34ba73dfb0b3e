package tiles_test

import (
	"fmt"
	"image"

	"github.com/umg/umg"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/tiles"
)

func ExampleMaps() {
	builder := native.Module{Name: "builder", Always: true, Needs: []string{"tiles"}, Install: func(host native.Host) error {
		maps := native.Must(tiles.MapsOf(host))
		host.System("build", 0, func(float64) {
			level := native.Must(maps.New(tiles.Grid{Columns: 10, Rows: 10, Size: 16, Solid: []int{1}}))
			host.Report(maps.Fill(level, image.Rect(5, 0, 6, 8), 1, ""))
			fmt.Println(maps.Bounds(level))
			fmt.Println(maps.CellAt(level, 88, 8))
			fmt.Println(maps.IsSolid(88, 8))
			way := native.Must(maps.Path(native.Point{X: 8, Y: 40}, native.Point{X: 150, Y: 40}, 4))
			fmt.Println(len(way) > 1, way[len(way)-1])
		})
		return nil
	}}
	game := native.Must(umg.New(umg.Config{Mods: []string{"base"}, Modules: []native.Module{builder}}))
	defer game.Close()
	_ = game.Step()
	// Output:
	// (0,0)-(10,10) <nil>
	// (5,0) <nil>
	// true
	// true {150 40}
}
