// Package show writes Lua values on one short line, for people. It runs no Lua,
// so it is safe at any time.
package show

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

const maxDepth, maxEntries = 3, 12

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// IsName says whether a key can be written without brackets.
func IsName(key string) bool { return identifier.MatchString(key) }

// Value writes v as a mod would, leaving out the far parts of a large table.
func Value(v vm.Value) string { return nested(v, 0) }

// Index writes the step from a table to one of its entries: ".x" or "[1]".
func Index(key vm.Value) string {
	if name, ok := key.AsString(); ok && IsName(name) {
		return "." + name
	}
	return "[" + nested(key, maxDepth) + "]"
}

// HasContent says whether v is a table, a record or a list, as against an entity
// or another object that is known by its identity.
func HasContent(v vm.Value) bool {
	_, isObject := vm.As[bind.Object](v)
	return bind.IsTable(v) && !isObject
}

func nested(v vm.Value, depth int) string {
	switch {
	case v.IsString():
		return fmt.Sprintf("%.200q", v.Text())
	case v.IsNumber():
		return exactly(v.Float())
	case HasContent(v):
		return table(v, depth)
	}
	if named, ok := vm.As[fmt.Stringer](v); ok {
		return named.String()
	}
	return bind.Describe(v)
}

// exactly goes past Lua's fourteen digits where they would make different numbers look the same.
func exactly(x float64) string {
	text := number.Format(x)
	if read, err := strconv.ParseFloat(text, 64); err == nil && read != x && !math.IsNaN(read) {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return text
}

func table(v vm.Value, depth int) string {
	var entries []string
	for key, value := range bind.Pairs(v) {
		if depth >= maxDepth || len(entries) == maxEntries {
			entries = append(entries, "...")
			break
		}
		entry := nested(value, depth+1)
		if !key.Equals(vm.Int(len(entries) + 1)) {
			entry = strings.TrimPrefix(Index(key), ".") + " = " + entry
		}
		entries = append(entries, entry)
	}
	if len(entries) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(entries, ", ") + " }"
}
