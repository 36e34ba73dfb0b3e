package main

var loopWorkloads = []workload{
	{"loops", mod("loops"), peer("loops_peer.lua", "loops/loops.lua"), []figure{{"sum", 1e-9}}},
}
