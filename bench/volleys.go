package main

// volleyWorkloads change one thing about a swarm, and hold it against the same
// swarm unchanged.
var volleyWorkloads = []workload{
	volleys("crowd", "layout=crowd"),
	volleys("crowd-besieged", "layout=siege"),
	volleys("enormous-body", "layout=giant"),
	volleys("far-apart", "layout=islands"),
	volleys("tile-map", "layout=tiles"),
	volleys("speed-100x", "speed=30000"),
	volleys("hit-handler", "handler=true"),
	volleys("piercing", "shot=piercer"),
	volleys("explosive", "shot=grenade"),
	// Missiles land sooner than bullets, so it takes more turrets to keep as many flying.
	{"homing", mod("volleys", "shot=missile", "emitters=110"), []command{mod("volleys", "emitters=94").named("plain bullets")},
		[]figure{{"live", 0.05}, {"hits", unchecked}}},
}

func volleys(name, setting string) workload {
	rivals := []command{mod("volleys").named("plain bullets")}
	return workload{name, mod("volleys", setting), rivals, []figure{{"live", unchecked}, {"hits", unchecked}}}
}
