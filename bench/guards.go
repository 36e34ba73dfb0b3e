package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
)

// guardWorkloads hold a whole game against itself with ten times the enemies,
// and against another build of umg if one is named.
func guardWorkloads(otherUmg string) ([]workload, error) {
	game := mod("guards")
	tenfold := mod("guards", "enemies=3000").named("10x enemies")
	workloads := []workload{{"guards-growth", game, []command{tenfold}, []figure{{"changes", unchecked}}}}
	if otherUmg == "" {
		return workloads, nil
	}
	found, err := exec.LookPath(otherUmg)
	if err != nil {
		return nil, fmt.Errorf("-against needs a umg program: %w", err)
	}
	program, err := filepath.Abs(found) // runs start in another folder
	if err != nil {
		return nil, err
	}
	other := command{label: filepath.Base(program), program: program, args: game.args}
	// Builds may differ in the last digit of a sine, and the guards' choices magnify that.
	same := []figure{{"sum", 0.01}, {"changes", 0.05}, {"blows", 0.15}}
	return append(workloads, workload{"guards", game, []command{other}, same}), nil
}
