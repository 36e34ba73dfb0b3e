package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// report runs the workloads, and prints a row for each rival and then the families' means.
func report(r *runner, rounds int, chosen []workload) (failure error) {
	const columns = "%-18s %9s %9s  %-14s %9s %9s  %s\n"
	fmt.Printf(columns, "workload", "p50 ms", "p99 ms", "rival", "p50 ms", "speed", "work")
	var all speeds
	for _, w := range chosen {
		medians, err := r.medians(rounds, append([]command{w.ours}, w.rivals...)...)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		ours := medians[0]
		for i, rival := range medians[1:] {
			label, speed := w.rivals[i].label, rival.p50/ours.p50
			work, agrees := w.compare(ours, rival)
			if !agrees {
				failure = cmp.Or(failure, fmt.Errorf("%s did not do the same work as %s, so its ratio means nothing", w.name, label))
			}
			fmt.Printf(columns, w.name, milliseconds(ours.p50), milliseconds(ours.p99),
				label, milliseconds(rival.p50), fmt.Sprintf("%.2fx", speed), work)
			all.add(w.name, label, speed)
		}
	}
	for _, line := range all.summaries() {
		fmt.Println(line)
	}
	return failure
}

func milliseconds(ms float64) string { return fmt.Sprintf("%.3f", ms) }

// speeds gathers the speeds of each family against each rival, in the order first met.
type speeds struct {
	titles  []string
	byTitle map[string][]float64
}

func (s *speeds) add(workload, rival string, speed float64) {
	family, _, inFamily := strings.Cut(workload, "/")
	if !inFamily {
		return
	}
	if s.byTitle == nil {
		s.byTitle = map[string][]float64{}
	}
	title := family + " against " + rival
	if s.byTitle[title] == nil {
		s.titles = append(s.titles, title)
	}
	s.byTitle[title] = append(s.byTitle[title], speed)
}

func (s *speeds) summaries() (lines []string) {
	for _, title := range s.titles {
		ratios, product := s.byTitle[title], 1.0
		for _, ratio := range ratios {
			product *= ratio
		}
		mean := math.Pow(product, 1/float64(len(ratios)))
		lines = append(lines, fmt.Sprintf("%s: %.2fx by geometric mean of %d, and at least %.2fx", title, mean, len(ratios), slices.Min(ratios)))
	}
	return lines
}
