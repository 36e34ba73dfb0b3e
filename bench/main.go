// Command bench times umg beside LuaJIT, and beside itself on awkward layouts.
//
//	go run ./bench [-run REGEXP] [-rounds N]
//
// Each workload runs ours and its rival in turn, several times, checks that the
// two did the same work, and compares the medians of their tick times. Single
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

// workloads has one file for each family.
var workloads = slices.Concat(swarmWorkloads, volleyWorkloads, loopWorkloads)

func main() {
	pattern := flag.String("run", "", "run only the workloads whose names match this regular expression")
	rounds := flag.Int("rounds", 5, "how many times to run each side")
	flag.Parse()
	wanted, err := regexp.Compile(*pattern)
	if err != nil || *rounds < 1 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "bench: give -run a regular expression, -rounds a number from 1, and nothing else")
		os.Exit(2)
	}
	if err := run(wanted, *rounds); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(wanted *regexp.Regexp, rounds int) (failure error) {
	chosen := slices.DeleteFunc(slices.Clone(workloads), func(w workload) bool { return !wanted.MatchString(w.name) })
	if len(chosen) == 0 && !wanted.MatchString(capacityName) {
		return fmt.Errorf("no workload matches %q; leave -run out to see them all", wanted)
	}
	if _, err := exec.LookPath(luajit); err != nil && slices.ContainsFunc(chosen, func(w workload) bool { return w.rival.peer }) {
		return fmt.Errorf("the peers need %s; install it, as with apt install luajit", luajit)
	}
	r, err := build()
	if err != nil {
		return err
	}
	defer r.close()

	const columns = "%-18s %9s %9s  %-14s %9s %9s  %s\n"
	if len(chosen) > 0 {
		fmt.Printf(columns, "workload", "p50 ms", "p99 ms", "rival", "p50 ms", "speed", "work")
	}
	for _, w := range chosen {
		medians, err := r.medians(rounds, w.ours, w.rival)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		ours, rival := medians[0], medians[1]
		work, agrees := w.compare(ours, rival)
		if !agrees {
			failure = cmp.Or(failure, fmt.Errorf("%s did not do the same work as its rival, so its ratio means nothing", w.name))
		}
		fmt.Printf(columns, w.name, milliseconds(ours.p50), milliseconds(ours.p99),
			w.rival.label, milliseconds(rival.p50), fmt.Sprintf("%.2fx", rival.p50/ours.p50), work)
	}
	if wanted.MatchString(capacityName) {
		return cmp.Or(reportCapacity(r, rounds), failure)
	}
	return failure
}

func milliseconds(ms float64) string { return fmt.Sprintf("%.3f", ms) }
