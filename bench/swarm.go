package main

import (
	"fmt"
	"strconv"
)

var swarmWorkloads = []workload{swarm(400), swarm(4000)}

func swarm(turrets int) workload {
	count := strconv.Itoa(turrets)
	rivals := []command{peer(luajit, "swarm_peer.lua", count)}
	return workload{"swarm-" + count, mod("swarm", "emitters="+count), rivals, []figure{{"live", 0.03}, {"hits", 0.03}}}
}

const (
	capacityName = "capacity"
	frameMs      = 1000.0 / 60
	// mostTurrets keeps the swarm within the default limit on entities.
	mostTurrets = 18_000
)

// reportCapacity finds the largest swarm whose median tick fits in a frame. Cost
// is close to linear, so each try is scaled by how far the last was out.
func reportCapacity(r *runner, rounds int) error {
	var best result
	turrets, fitted := 4000, 0
	for tries := 0; tries < 4 || fitted == 0 && turrets > 1; tries++ {
		medians, err := r.medians(min(rounds, 3), swarm(turrets).ours)
		if err != nil {
			return fmt.Errorf("%s: %w", capacityName, err)
		}
		if medians[0].p50 <= frameMs && turrets > fitted {
			best, fitted = medians[0], turrets
		}
		turrets = min(max(int(float64(turrets)*frameMs/medians[0].p50*0.98), 1), mostTurrets)
		if turrets >= fitted && turrets < fitted+fitted/30 {
			break
		}
	}
	fmt.Printf("%s: %.0f bullets from %d turrets fit in %.1f ms (p50 %s, p99 %s)\n",
		capacityName, best.figures["live"], fitted, frameMs, milliseconds(best.p50), milliseconds(best.p99))
	return nil
}
