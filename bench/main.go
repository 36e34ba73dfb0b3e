// Command bench times umg beside LuaJIT and Lua 5.1, and beside itself on awkward layouts.
//
//	go run ./bench [-run REGEXP] [-rounds N] [-against UMG]
//
// Each workload runs ours and its rivals in turn, several times, checks that
// they did the same work, and compares the medians of their tick times. Single
// timings vary a great deal, so trust the ratios.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
)

func main() {
	pattern := flag.String("run", "", "run only the workloads whose names match this regular expression")
	rounds := flag.Int("rounds", 5, "how many times to run each side")
	against := flag.String("against", "", "another umg program, such as the last release, to hold the guards game against")
	flag.Parse()
	wanted, err := regexp.Compile(*pattern)
	if err != nil || *rounds < 1 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "bench: give -run a regular expression, -rounds a number from 1, -against a program, and nothing else")
		os.Exit(2)
	}
	if err := run(wanted, *rounds, *against); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(wanted *regexp.Regexp, rounds int, otherUmg string) (failure error) {
	guards, err := guardWorkloads(otherUmg)
	if err != nil {
		return err
	}
	all := slices.Concat(swarmWorkloads, tileWorkloads, volleyWorkloads, loopWorkloads, behaviourWorkloads, plainWorkloads, guards)
	chosen := slices.DeleteFunc(all, func(w workload) bool { return !wanted.MatchString(w.name) })
	if len(chosen) == 0 && !wanted.MatchString(capacityName) {
		return fmt.Errorf("no workload matches %q; leave -run out to see them all", wanted)
	}
	if err := findPeers(chosen); err != nil {
		return err
	}
	r, err := build()
	if err != nil {
		return err
	}
	defer r.close()

	if len(chosen) > 0 {
		failure = report(r, rounds, chosen)
	}
	if wanted.MatchString(capacityName) {
		return cmp.Or(reportCapacity(r, rounds), failure)
	}
	return failure
}

func findPeers(chosen []workload) error {
	for _, w := range chosen {
		for _, rival := range w.rivals {
			if rival.program == "" {
				continue
			}
			if _, err := exec.LookPath(rival.program); err != nil {
				return fmt.Errorf("%s needs %s; install it, as with apt install %[2]s", w.name, rival.program)
			}
		}
	}
	return nil
}
