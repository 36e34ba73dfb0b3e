package sprites

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/native"
)

type namedDefinition struct {
	Name       string
	Definition definition
}

// keepDefinitions saves the sheets that are defined from @createWorld on. Earlier
// ones come from the mods' files at each load, so that an edit reaches old saves.
func (s *sprites) keepDefinitions() {
	createWorld := native.Must(bus.FindEvent[struct{}](s.host.Bus(), "@createWorld"))
	native.Must(createWorld.On(bus.Options{Order: -math.MaxFloat64, Name: "sprites"}, func(struct{}) { s.playing = true }))
	s.host.Keep(native.State{Version: 1, Save: s.saveDefinitions, Load: s.loadDefinitions})
}

func (s *sprites) defineAndKeep(name string, d definition) error {
	if max(len(s.defined), len(s.duringPlay)) >= maxSheets {
		return fmt.Errorf("the mods have defined %d sheets; define each once, and share it among entities", maxSheets)
	}
	if err := s.define(name, d); err != nil || !s.playing {
		return err
	}
	builtOn := d.Sheet == name || slices.ContainsFunc(s.duringPlay, func(old namedDefinition) bool { return old.Definition.Sheet == name })
	if !builtOn {
		s.duringPlay = slices.DeleteFunc(s.duringPlay, func(old namedDefinition) bool { return old.Name == name })
	}
	s.duringPlay = append(s.duringPlay, namedDefinition{name, d})
	return nil
}

func (s *sprites) saveDefinitions() []byte {
	if len(s.duringPlay) == 0 {
		return nil
	}
	return native.Must(json.Marshal(s.duringPlay)) // a definition that was accepted has only finite numbers
}

func (s *sprites) loadDefinitions(_ int, data []byte) error {
	s.playing = true
	if len(data) == 0 {
		return nil
	}
	if err := json.Unmarshal(data, &s.duringPlay); err != nil {
		return err
	}
	for _, saved := range s.duringPlay {
		if err := s.define(saved.Name, saved.Definition); err != nil {
			s.host.Warn(fmt.Errorf("the saved sprite sheet %.60q cannot be made again: %w", saved.Name, err))
		}
	}
	return nil
}
