package stdlib

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/umg/umg/lua/internal/vm"
)

// os is of a simulated computer: the game starts at the epoch, in UTC and the C locale, and
// no variable is set.
func (lib *library) os() functions {
	return functions{
		"clock":    func(c vm.Call) int { return returnNumber(c, lib.host.Now()) },
		"difftime": func(c vm.Call) int { return c.ReturnOne(vm.Int(integerArg(c, 1) - integerOr(c, 2, 0))) },
		"time":     lib.time, "date": lib.date, "getenv": getenv, "setlocale": setlocale,
	}
}

func getenv(c vm.Call) int {
	textArg(c, 1)
	return c.ReturnOne(vm.Nil)
}

func setlocale(c vm.Call) int {
	if locale := textOr(c, 1, "C"); locale != "C" && locale != "POSIX" && locale != "" {
		return c.ReturnOne(vm.Nil)
	}
	return returnString(c, "C")
}

func (lib *library) time(c vm.Call) int {
	if c.Arg(1).IsNil() {
		return returnNumber(c, math.Floor(lib.host.Now()))
	}
	date := containerArg(c, 1)
	c.Charge(50)
	const required = -1
	field := func(name string, otherwise int) int {
		x, ok := c.ToNumber(c.Index(date.value, vm.String(name)))
		if ok && math.Abs(x) < 1<<31 {
			return int(x)
		}
		if otherwise == required {
			c.Raise("field '%s' missing in date table", name)
		}
		return otherwise
	}
	day := field("day", required)
	month := time.Month(field("month", required))
	t := time.Date(field("year", required), month, day, field("hour", 12), field("min", 0), field("sec", 0), 0, time.UTC)
	return returnNumber(c, float64(t.Unix()))
}

func (lib *library) date(c vm.Call) int {
	format, universal := strings.CutPrefix(textOr(c, 1, "%c"), "!")
	t := time.Unix(int64(integerOr(c, 2, int(lib.host.Now()))), 0).UTC()
	if universal {
		t = t.In(greenwich)
	}
	c.Charge(100 + 10*len(format))
	if strings.HasPrefix(format, "*t") {
		return c.ReturnOne(dateTable(c.Machine, t))
	}
	text := c.NewBuilder()
	for {
		before, after, found := strings.Cut(format, "%")
		if !found || after == "" {
			text.Add(format)
			return c.ReturnOne(text.Value())
		}
		text.Add(before)
		field, length := modifiedField(t, after)
		text.Add(field)
		format = after[length:]
	}
}

// greenwich is what C calls UTC when asked for it.
var greenwich = time.FixedZone("GMT", 0)

// modifiedField formats the letter at the start of a format, and says how much it has read.
// The letter may follow one of C's modifiers, or one of GNU's, as in %-d.
func modifiedField(t time.Time, format string) (field string, length int) {
	if len(format) < 2 || !strings.Contains("EO-_0^", format[:1]) {
		return dateField(t, format[0]), 1
	}
	field = dateField(t, format[1])
	if format[0] == '^' {
		return strings.ToUpper(field), 2
	}
	n, err := strconv.Atoi(strings.TrimSpace(field))
	switch {
	case err != nil || format[1] == 'z':
	case format[0] == '-':
		field = strconv.Itoa(n)
	case format[0] == '_':
		field = fmt.Sprintf("%*d", len(field), n)
	case format[0] == '0':
		field = fmt.Sprintf("%0*d", len(field), n)
	}
	return field, 2
}

func dateTable(m *vm.Machine, t time.Time) vm.Value {
	date := m.NewTable(0, 9)
	values := []int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), int(t.Weekday()) + 1, t.YearDay()}
	for i, name := range []string{"year", "month", "day", "hour", "min", "sec", "wday", "yday"} {
		date.SetString(name, vm.Int(values[i]))
	}
	date.SetString("isdst", vm.False)
	return date.Value()
}

var dateLayouts = map[byte]string{
	'a': "Mon", 'A': "Monday", 'b': "Jan", 'h': "Jan", 'B': "January", 'c': time.ANSIC,
	'd': "02", 'D': "01/02/06", 'e': "_2", 'F': time.DateOnly, 'H': "15", 'I': "03", 'j': "002",
	'm': "01", 'M': "04", 'p': "PM", 'r': "03:04:05 PM", 'R': "15:04", 'S': "05", 'T': time.TimeOnly,
	'x': "01/02/06", 'X': time.TimeOnly, 'y': "06", 'z': "-0700", 'P': "pm",
	'n': "\n", 't': "\t", '%': "%",
}

func dateField(t time.Time, letter byte) string {
	if layout, ok := dateLayouts[letter]; ok {
		return t.Format(layout)
	}
	sinceSunday, sinceMonday := int(t.Weekday()), (int(t.Weekday())+6)%7
	weekYear, week := t.ISOWeek()
	switch letter {
	case 'C':
		return strconv.Itoa(t.Year() / 100)
	case 'Y':
		return strconv.Itoa(t.Year())
	case 'G':
		return strconv.Itoa(weekYear)
	case 'g':
		return fmt.Sprintf("%02d", weekYear%100)
	case 'V':
		return fmt.Sprintf("%02d", week)
	case 'k':
		return fmt.Sprintf("%2d", t.Hour())
	case 'l':
		return fmt.Sprintf("%2d", (t.Hour()+11)%12+1)
	case 'Z':
		return t.Location().String()
	case 's':
		return strconv.FormatInt(t.Unix(), 10)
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
