package main

import (
	"bytes"
	"errors"
	"testing"
)

func TestScoreIsEarnedAndSaved(t *testing.T) {
	var score scoreboard
	game, err := newGame(&score, true)
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()
	playUntil := func(points int) {
		for *score.points < points && err == nil && game.Ticks() < 5000 {
			err = errors.Join(game.Step(), errors.Join(game.Errors()...))
		}
	}
	err = errors.Join(game.Player(1).Point(640, 0), game.Player(1).Press("mouse1"))
	playUntil(1)
	var saved bytes.Buffer
	earned := *score.points
	err = errors.Join(err, game.SaveTo(&saved))
	playUntil(earned + 1)
	later := *score.points
	if err := errors.Join(err, game.LoadFrom(&saved)); err != nil {
		t.Fatal(err)
	}
	if earned == 0 || later <= earned || *score.points != earned {
		t.Errorf("the score was saved at %d, went to %d, and loaded as %d", earned, later, *score.points)
	}
}
