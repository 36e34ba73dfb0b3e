package main

import (
	"fmt"
	"log"

	"github.com/umg/umg"
	"github.com/umg/umg/engine/native"
)

func Example_embedding() {
	game, err := umg.New(umg.Config{Mods: []string{"storm"}, Modules: []native.Module{weatherModule}})
	if err != nil {
		log.Fatal(err)
	}
	defer game.Close()
	for range 60 {
		if err := game.Step(); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(game.World().Len(), "entities,", len(game.Errors()), "errors")
	// Output: 4 entities, 0 errors
}
