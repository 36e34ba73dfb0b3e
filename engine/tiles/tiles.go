// Package tiles is the native module for tile maps, and for finding a way round
// walls. The mod tiles switches it on.
//
// A map is an entity, and all of it is in its tilemap component, so it is saved,
// hashed, cloned and deleted as any other is. Combat is given its solid tiles as
// terrain. Other modules edit and search maps through [Maps].
//
// Read tilemap.go first, then chunk.go for how cells are kept and terrain.go for
// how they become solid. load.go starts the files on Tiled, and draw.go those on drawing.
// Navigation starts at survey.go, which follows the obstacles for path.go and chase.go.
package tiles

import (
	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/tiles/internal/nav"
)

const moduleName = "tiles"

// Module is what a manifest switches on with native: ["tiles"].
var Module = native.Module{Name: moduleName, Needs: []string{"combat"}, Install: func(host native.Host) error {
	_, err := install(host)
	return err
}}

// tiles is the module's part of one world.
type tiles struct {
	host  native.Host
	world *ecs.World
	space *combat.Space

	files   mapFiles
	maps    tilemaps
	terrain terrain
	bodies
	contacts   contacts
	survey     survey
	finder     nav.Finder
	chasing    chasing
	separating separating
}

func install(host native.Host) (*tiles, error) {
	space, err := combat.SpaceOf(host)
	if err != nil {
		return nil, err
	}
	t := &tiles{host: host, world: host.World(), space: space}
	t.bodies = findBodies(t.world)
	t.declareMaps()
	t.declareContacts()
	t.openSurvey()
	t.exposePaths()
	t.declareChasing()
	t.declareSeparation()
	space.KeepTerrain(t.updateTerrain)
	t.exposeEditing()
	t.declareFiles()
	t.declareLooks()
	host.Provide(&Maps{t})
	return t, nil
}
