package stdlib

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/tables"
)

// os has only the clocks. They are simulated: the game starts at the epoch, in UTC.
func (lib *library) os() functions {
	return functions{
		"clock":    func(L *lua.LState) int { return pushNumber(L, lib.host.Now()) },
		"difftime": func(L *lua.LState) int { return pushNumber(L, float64(lib.integer(L, 1)-lib.integerOr(L, 2, 0))) },
		"time":     lib.time, "date": lib.date,
	}
}

func (lib *library) time(L *lua.LState) int {
	if absent(L, 1) {
		return pushNumber(L, math.Floor(lib.host.Now()))
	}
	date := lib.container(L, 1)
	const required = -1
	field := func(name string, otherwise int) int {
		x, ok := lib.m.ToNumber(lib.m.Index(lib.mod, date.value, lua.LString(name)))
		if ok && math.Abs(x) < 1<<31 {
			return int(x)
		}
		if otherwise == required {
			lib.m.Raise("field '%s' missing in date table", name)
		}
		return otherwise
	}
	day, month, year := field("day", required), field("month", required), field("year", required)
	t := time.Date(year, time.Month(month), day, field("hour", 12), field("min", 0), field("sec", 0), 0, time.UTC)
	return pushNumber(L, float64(t.Unix()))
}

func (lib *library) date(L *lua.LState) int {
	format := strings.TrimPrefix(lib.textOr(L, 1, "%c"), "!")
	t := time.Unix(int64(lib.integerOr(L, 2, int(lib.host.Now()))), 0).UTC()
	lib.m.Charge(100 + 10*len(format))
	if strings.HasPrefix(format, "*t") {
		return push(L, dateTable(t))
	}
	text := builder{m: lib.m}
	for {
		before, after, found := strings.Cut(format, "%")
		if !found || after == "" {
			text.add(format)
			return pushString(L, text.String())
		}
		text.add(before)
		text.add(dateField(t, after[0]))
		format = after[1:]
	}
}

func dateTable(t time.Time) *lua.LTable {
	date := tables.New(0, 9)
	values := []int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), int(t.Weekday()) + 1, t.YearDay()}
	for i, name := range []string{"year", "month", "day", "hour", "min", "sec", "wday", "yday"} {
		date.RawSetString(name, tables.Int(values[i]))
	}
	date.RawSetString("isdst", lua.LFalse)
	return date
}

var dateLayouts = map[byte]string{
	'a': "Mon", 'A': "Monday", 'b': "Jan", 'h': "Jan", 'B': "January", 'c': time.ANSIC,
	'd': "02", 'D': "01/02/06", 'e': "_2", 'F': time.DateOnly, 'H': "15", 'I': "03", 'j': "002",
	'm': "01", 'M': "04", 'p': "PM", 'r': "03:04:05 PM", 'R': "15:04", 'S': "05", 'T': time.TimeOnly,
	'x': "01/02/06", 'X': time.TimeOnly, 'y': "06", 'Y': "2006", 'z': "-0700", 'Z': "MST",
	'n': "\n", 't': "\t", '%': "%",
}

func dateField(t time.Time, letter byte) string {
	if layout, ok := dateLayouts[letter]; ok {
		return t.Format(layout)
	}
	sinceSunday, sinceMonday := int(t.Weekday()), (int(t.Weekday())+6)%7
	switch letter {
	case 'w':
		return strconv.Itoa(sinceSunday)
	case 'u':
		return strconv.Itoa(sinceMonday + 1)
	case 'U':
		return fmt.Sprintf("%02d", (t.YearDay()+6-sinceSunday)/7)
	case 'W':
		return fmt.Sprintf("%02d", (t.YearDay()+6-sinceMonday)/7)
	}
	return string([]byte{'%', letter})
}
