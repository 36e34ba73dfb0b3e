package number

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/umg/umg/internal/dev/needs"
)

// askLuaJIT evaluates an expression of the strings a and b, or the numbers x and y, for each line.
func askLuaJIT(t *testing.T, expression string, lines []string) []string {
	t.Helper()
	luajit := exec.Command(needs.Program(t, "luajit"), "-joff", "-e", `
		local ffi = require("ffi")
		ffi.cdef("double hypot(double, double); double log2(double); double ceil(double);")
		for line in io.lines() do
			local a, b = line:match("^([^|]*)|?(.*)$")
			local x, y = tonumber(a), tonumber(b)
			io.write(`+expression+`, "\n")
		end`)
	luajit.Stdin = strings.NewReader(strings.Join(lines, "\n") + "\n")
	printed, err := luajit.CombinedOutput()
	answers := strings.Split(string(bytes.TrimSpace(printed)), "\n")
	if err != nil || len(answers) != len(lines) {
		t.Fatalf("luajit: %v: %.300s", err, printed)
	}
	return answers
}

func hex(x float64) string { return strconv.FormatFloat(x, 'x', -1, 64) }

var landmarks = func() (both []float64) {
	for _, x := range []float64{0, 5e-324, 1e-320, 0x1p-1022, 1e-200, 1e-9, 0.25, 1.0 / 3, 0.5, 0.9999999999, 1 - 0x1p-53, 1, 1 + 0x1p-52,
		1.5, 2, 3, 10, 22, 27, 708.5, 709.5, 710, 710.5, 745, 746, 1074, MaxAngle, 1 << 52, 1<<53 - 1, 1 << 53, 1 << 62, 1 << 64, 1e22,
		MaxSide, math.MaxFloat64, math.Inf(1), math.NaN()} {
		both = append(both, x, -x)
	}
	return both
}()

// sample draws numbers of every size, and more of those that games use and that are hard to get right.
func sample(random *rand.Rand) float64 {
	sign := float64(random.IntN(2)*2 - 1)
	switch random.IntN(8) {
	case 0:
		return math.Float64frombits(random.Uint64())
	case 1:
		return sign * math.Float64frombits(random.Uint64()>>(12+random.IntN(50))) // subnormal
	case 2:
		return sign * (1 + math.Ldexp(random.NormFloat64(), -random.IntN(53)))
	case 3:
		return sign * float64(random.IntN(1<<random.IntN(12))) / float64(int(1)<<random.IntN(3))
	case 4:
		return sign * random.Float64() * 750
	case 5:
		return sign * float64(random.Int64N(1<<random.IntN(40))) * (math.Pi / 2)
	}
	return math.Ldexp(random.NormFloat64(), random.IntN(16)-10)
}

func arguments(count int) (pairs [][2]float64, lines []string) {
	for _, x := range landmarks {
		for _, y := range landmarks {
			pairs = append(pairs, [2]float64{x, y})
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range count {
		pairs = append(pairs, [2]float64{sample(random), sample(random)})
	}
	for _, pair := range pairs {
		lines = append(lines, hex(pair[0])+"|"+hex(pair[1]))
	}
	return pairs, lines
}

// ulpsApart counts the steps from one float64 to another. Signs, infinities and NaN must match.
func ulpsApart(a, b float64) float64 {
	if math.IsNaN(a) && math.IsNaN(b) {
		return 0
	}
	if math.IsNaN(a) || math.IsNaN(b) || math.Signbit(a) != math.Signbit(b) || math.IsInf(a, 0) != math.IsInf(b, 0) {
		return math.Inf(1)
	}
	return math.Abs(float64(int64(math.Float64bits(a) - math.Float64bits(b))))
}

func TestFunctionsAgreeWithLuaJIT(t *testing.T) {
	pairs, lines := arguments(40_000)
	check := func(call string, f func(x, y float64) float64, allowed float64) {
		t.Run(call, func(t *testing.T) {
			t.Parallel()
			worst, inexact := 0.0, 0
			for i, answer := range askLuaJIT(t, `("%a"):format(`+call+`)`, lines) {
				x, y := pairs[i][0], pairs[i][1]
				want, err := strconv.ParseFloat(answer, 64)
				got := f(x, y)
				apart := ulpsApart(got, want)
				// Near their zeros, Sin and Cos are only as good as QuarterTurn.
				if (call == "math.sin(x)" || call == "math.cos(x)") && apart > allowed && math.Abs(x) < MaxAngle && math.Abs(got-want) < math.Abs(x)*1e-30 {
					continue
				}
				if err != nil || apart > allowed {
					t.Fatalf("with x = %v and y = %v it is %v, want %v (%s)", x, y, got, want, answer)
				}
				worst, inexact = max(worst, apart), inexact+int(min(apart, 1))
			}
			t.Logf("%d of %d differ, by at most %v in the last place", inexact, len(pairs), worst)
		})
	}
	// The C library is itself up to 2 out in log10 and the hyperbolic functions.
	allowed := map[string]float64{"exp": 1, "log": 1, "log10": 2, "pow": 1, "sin": 2, "cos": 2, "tan": 1,
		"asin": 2, "acos": 2, "atan": 1, "atan2": 2, "sinh": 2, "cosh": 2, "tanh": 2}
	for name, f := range Unary {
		call := "math." + name + "(x)"
		if name == "ceil" {
			call = "ffi.C.ceil(x)" // LuaJIT's interpreter and compiler disagree on the sign of a zero
		}
		check(call, func(x, _ float64) float64 { return f(x) }, allowed[name])
	}
	for _, name := range []string{"atan2", "fmod", "pow"} {
		check("math."+name+"(x, y)", Binary[name], allowed[name])
	}
	check("math.abs(x) ^ y", func(x, y float64) float64 { return Pow(math.Abs(x), y) }, 1)
	check("math.log(x, y)", LogBase, 3)
	check("ffi.C.log2(x)", func(x, _ float64) float64 { return Log2(x) }, 1)
	check("ffi.C.hypot(x, y)", Hypot, 1)
}

func TestFormattingAgreesWithLuaJIT(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	numbers := append([]float64{9999999999999.96, 99999999999999.5, 0.99999999999999994, 1234567890123.25, 100000000000005}, landmarks...)
	for tens := -8; tens < 18; tens++ {
		for _, share := range []float64{1 - 1e-13, 1 - 6e-15, 1 - 4e-15, 1 - 0x1p-53, 1, 1 + 0x1p-52, 1 + 6e-14} {
			numbers = append(numbers, math.Pow10(tens)*share)
		}
	}
	for range 20_000 {
		short := math.Ldexp(float64(random.Int64N(1<<random.IntN(50))), random.IntN(30)-22) // often half way
		numbers = append(numbers, sample(random), short, random.Float64()*math.Pow10(random.IntN(22)-6))
	}
	var lines []string
	for _, x := range numbers {
		lines = append(lines, hex(x))
	}
	for i, want := range askLuaJIT(t, "tostring(x)", lines) {
		x := numbers[i]
		if got, appended := Format(x), string(Append([]byte("10"), x)); got != want || appended != "10"+want {
			t.Fatalf("%v is written %s and appended as %s, want %s", x, got, appended, want)
		}
	}
	for _, verb := range []byte("feg") {
		for _, precision := range []int{0, 2} {
			for i, want := range askLuaJIT(t, fmt.Sprintf(`("%%.%d%c"):format(x)`, precision, verb), lines[:20_000]) {
				x := numbers[i]
				if got := strconv.FormatFloat(BreakTie(x, verb, precision), verb, precision, 64); got != want && math.Abs(x) < 1e11 {
					t.Fatalf("%%.%d%c of %v is %s, want %s", precision, verb, x, got, want)
				}
			}
		}
	}
}

func TestParsingAgreesWithLuaJIT(t *testing.T) {
	texts := []string{"", ".", "-", "-.", "-0", "--1", "+1", " 12 ", "1_0", "010", "0x10", "0x.8p1", "0b101", "1e400", "inf", "-nan", "name", "1 2"}
	random := rand.New(rand.NewPCG(5, 6))
	for range 20_000 {
		text := make([]byte, 1+random.IntN(19))
		for i := range text {
			text[i] = "0123456789012345678901234567890123456789...-"[random.IntN(44)]
		}
		texts = append(texts, string(text))
	}
	for i, answer := range askLuaJIT(t, `x and ("%a"):format(x) or "nil"`, texts) {
		want, err := strconv.ParseFloat(answer, 64)
		if got, ok := Parse(texts[i]); ok != (err == nil) || ok && ulpsApart(got, want) != 0 {
			t.Fatalf("%q is read as %v, %v; want %s", texts[i], got, ok, answer)
		}
	}
}
