package main

var loopWorkloads = []workload{loop("loops"), loop("orbit"), loop("bounce"), loop("chase")}

// loop holds a mod that is one plain Lua loop against the same file on LuaJIT.
func loop(name string) workload {
	return workload{name, mod(name), peer("loops_peer.lua", name+"/"+name+".lua"), []figure{{"sum", 1e-9}}}
}
