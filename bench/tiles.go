package main

var tileWorkloads = []workload{
	// Crowds magnify the smallest difference, so the two sides agree only on the whole.
	{"maze", mod("maze"), []command{peer(luajit, "maze_peer.lua")}, []figure{{"travelled", 0.05}, {"buried", 0}}},
	{"swarm-tiles", walledSwarm("tiles"), []command{walledSwarm("boxes")}, []figure{{"live", 0}, {"hits", 0}}},
}

// walledSwarm is the swarm with the same walls, made of tiles or of boxes.
func walledSwarm(walls string) command {
	c := mod("swarm", "walls="+walls).named(walls)
	c.args = append(c.args, "tiles")
	return c
}
