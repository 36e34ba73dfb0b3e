package main

import (
	"testing"

	"github.com/umg/umg"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/umgtest"
)

const shootingRange = `
umg.defineEntityType("test:bolt", { projectile = { damage = 1 }, arc = { jumps = 2 } })
umg.on("@createWorld", function()
	umg.spawn({ x = 0, y = 0, team = "ours", coil = { bolts = 1, projectileType = "test:bolt" } })
	local function body(x, team) return umg.spawn({ x = x, y = 0, team = team, health = 50, hitbox = { radius = 8 } }) end
	first, friend, second, third, fourth = body(100), body(150, "ours"), body(200), body(300), body(400)
end)`

func TestLightningLeapsOverFriends(t *testing.T) {
	game := umgtest.New(t, shootingRange, lightningModule)
	if err := game.Player(1).Press("e"); err != nil {
		t.Fatal(err)
	}
	game.Run(15)
	game.Assert(`first.health == 49 and second.health == 45 and third.health == 45`)
	game.Assert(`friend.health == 50 and fourth.health == 50`)
	game.CheckSave(30)
}

func TestSparksAreDrawnAndFade(t *testing.T) {
	game := umgtest.New(t, shootingRange, lightningModule)
	isLit := func() bool {
		frame := native.Must(game.Frame())
		for y := 345; y < 375; y++ {
			if frame.RGBAAt(640+250, y).B > 200 {
				return true
			}
		}
		return false
	}
	_ = game.Player(1).Press("e")
	game.Run(13)
	if !isLit() {
		t.Error("there is no spark between the second victim and the third")
	}
	game.Run(30)
	if isLit() {
		t.Error("the spark has stayed")
	}
}

func TestTeslaPlaysItself(t *testing.T) {
	game := umgtest.Open(t, umg.Config{Mods: []string{"tesla"}, Modules: []native.Module{lightningModule}})
	game.Run(200)
	game.CheckSave(20)
}
