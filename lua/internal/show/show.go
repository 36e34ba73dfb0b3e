// Package show writes Lua values on one short line, for people. It runs no Lua,
// so it is safe at any time.
package show

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/api"
	"github.com/umg/umg/lua/internal/vm"
)

const maxDepth, maxEntries = 3, 12

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// IsName says whether a key can be written without brackets.
func IsName(key string) bool { return identifier.MatchString(key) }

// Value writes v as a mod would, leaving out the far parts of a large table.
func Value(v lua.LValue) string { return nested(v, 0) }

// Index writes the step from a table to one of its entries: ".x" or "[1]".
func Index(key lua.LValue) string {
	if name, ok := key.(lua.LString); ok && IsName(string(name)) {
		return "." + string(name)
	}
	return "[" + nested(key, maxDepth) + "]"
}

// HasContent says whether v is a table, a record or a list, as against an entity
// or another object that is known by its identity.
func HasContent(v lua.LValue) bool {
	_, isObject := api.As[api.Object](v)
	return api.IsTable(v) && !isObject
}

func nested(v lua.LValue, depth int) string {
	switch v := v.(type) {
	case lua.LString:
		return fmt.Sprintf("%.200q", string(v))
	case lua.LNumber:
		// Lua's own fourteen digits could make different numbers look the same.
		text := vm.FormatNumber(float64(v))
		if read, err := strconv.ParseFloat(text, 64); err == nil && read != float64(v) && !math.IsNaN(read) {
			return strconv.FormatFloat(float64(v), 'g', -1, 64)
		}
		return text
	}
	if HasContent(v) {
		return table(v, depth)
	}
	if named, ok := api.As[fmt.Stringer](v); ok {
		return named.String()
	}
	return api.Describe(v)
}

func table(v lua.LValue, depth int) string {
	var entries []string
	for key, value := range api.Pairs(v) {
		if depth >= maxDepth || len(entries) == maxEntries {
			entries = append(entries, "...")
			break
		}
		entry := nested(value, depth+1)
		if key != lua.LNumber(len(entries)+1) {
			entry = strings.TrimPrefix(Index(key), ".") + " = " + entry
		}
		entries = append(entries, entry)
	}
	if len(entries) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(entries, ", ") + " }"
}
