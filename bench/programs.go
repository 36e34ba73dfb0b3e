package main

// These workloads are Lua files that a peer runs unchanged, through loops_peer.lua.
var (
	loopWorkloads      = each(loop, "loops", "orbit", "bounce", "chase")
	behaviourWorkloads = each(behaviour, "helpers", "tallies", "grazers", "embers")
	plainWorkloads     = each(plain, "brains", "caves", "dialogue", "inventory", "loot", "paths", "scripts", "signals", "terrain", "vectors")
)

const host = "loops_peer.lua"

var sameSum = []figure{{"sum", 1e-9}}

// loop is a mod that is one plain Lua loop over a group.
func loop(name string) workload {
	return workload{name, mod(name), []command{peer(luajit, host, name+"/"+name+".lua")}, sameSum}
}

// behaviour is a loop over a group that also calls helpers, looks things up or counts.
func behaviour(name string) workload {
	name = "behaviours/" + name
	file := name + ".lua"
	return workload{name, mod(file), []command{peer(luajit, host, file)}, sameSum}
}

// plain is ordinary Lua, which the interpreter runs.
func plain(name string) workload {
	name = "plain/" + name
	file := name + ".lua"
	rivals := []command{peer(stockLua, host, file), peer(luajit, "-joff", host, file).named("luajit -joff"), peer(luajit, host, file)}
	return workload{name, mod(file), rivals, sameSum}
}

func each(kind func(name string) workload, names ...string) (workloads []workload) {
	for _, name := range names {
		workloads = append(workloads, kind(name))
	}
	return workloads
}
