package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const luajit, stockLua = "luajit", "lua5.1"

// runner runs commands with a fresh build of umg.
type runner struct{ umg, workloadDir string }

// result is what one run printed, or the median of several.
type result struct {
	p50, p99 float64
	figures  map[string]float64
}

func build() (*runner, error) {
	root, err := output(exec.Command("go", "list", "-m", "-f", "{{.Dir}}"))
	if err != nil {
		return nil, err
	}
	temporary, err := os.MkdirTemp("", "umg-bench")
	if err != nil {
		return nil, err
	}
	compile := exec.Command("go", "build", "-o", filepath.Join(temporary, "umg.exe"), "./cmd/umg")
	compile.Dir, compile.Env = string(bytes.TrimSpace(root)), append(os.Environ(), "CGO_ENABLED=0")
	r := &runner{filepath.Join(temporary, "umg.exe"), filepath.Join(compile.Dir, "bench")}
	if _, err := output(compile); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *runner) close() { os.RemoveAll(filepath.Dir(r.umg)) }

// medians runs the commands in turn, so that a busy spell slows them alike.
func (r *runner) medians(rounds int, commands ...command) ([]result, error) {
	results := make([]result, len(commands))
	p50s, p99s := make([][]float64, len(commands)), make([][]float64, len(commands))
	for range rounds {
		for i, c := range commands {
			once, err := r.run(c)
			if err != nil {
				return nil, err
			}
			p50s[i], p99s[i] = append(p50s[i], once.p50), append(p99s[i], once.p99)
			results[i] = result{median(p50s[i]), median(p99s[i]), once.figures}
		}
	}
	return results, nil
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func (r *runner) run(c command) (result, error) {
	process := exec.Command(cmp.Or(c.program, r.umg), c.args...)
	process.Dir = r.workloadDir
	printed, err := output(process)
	if err != nil {
		return result{}, err
	}
	return parse(printed)
}

// parse merges the lines of JSON that a run printed.
func parse(printed []byte) (result, error) {
	res, merged := result{figures: map[string]float64{}}, map[string]any{}
	for line := range bytes.Lines(printed) {
		if err := json.Unmarshal(line, &merged); err != nil {
			return res, fmt.Errorf("a run printed %q, which is not JSON", bytes.TrimSpace(line))
		}
	}
	for name, value := range merged {
		if number, ok := value.(float64); ok {
			res.figures[name] = number
		}
	}
	times, _ := merged["tick_ms"].(map[string]any)
	res.p99, _ = times["p99"].(float64)
	res.p50, _ = times["p50"].(float64)
	if res.p50 <= 0 {
		return res, errors.New("a run printed no tick_ms")
	}
	return res, nil
}

func output(process *exec.Cmd) ([]byte, error) {
	process.Stderr = os.Stderr
	printed, err := process.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", strings.Join(process.Args, " "), err)
	}
	return printed, nil
}
