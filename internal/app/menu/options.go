package menu

import (
	"fmt"
	"slices"

	"github.com/umg/umg/internal/app/widgets"
)

var (
	widths  = []int{800, 1024, 1280, 1600, 1920, 2560, 3840}
	heights = map[int]int{800: 600, 1024: 768, 1280: 720, 1600: 900, 1920: 1080, 2560: 1440, 3840: 2160}
	scales  = []float64{0.75, 1, 1.25, 1.5, 2}
)

// OpenOptions shows what applies to every game. Each change takes effect at once.
func (m *Menu) OpenOptions() {
	m.Push(&widgets.Page{Title: "Options", Width: 540, Rows: m.optionRows, Closed: m.storeOptions})
}

func (m *Menu) optionRows(float64) []widgets.Row {
	o := m.Options
	rows := []widgets.Row{
		widgets.Slider("Music", &o.Music),
		widgets.Slider("Effects", &o.Effects),
		widgets.Switch("Full screen", &o.Fullscreen),
	}
	if !inBrowser {
		rows = append(rows, widgets.Choice("Window size", fmt.Sprintf("%d × %d", o.Width, o.Height), func(by int) {
			if width := neighbour(widths, o.Width, by); width != o.Width {
				o.Width, o.Height = width, heights[width]
			}
		}))
	}
	return append(rows,
		widgets.Choice("Interface scale", fmt.Sprintf("%.0f%%", 100*o.Scale), func(by int) { o.Scale = neighbour(scales, o.Scale, by) }),
		widgets.Switch("Less shake and flashing", &o.Calm),
		widgets.Switch("Gamepad rumble", &o.Rumble),
		widgets.Switch("Pause in the background", &o.PauseWhenAway))
}

// neighbour returns the next of some sorted values in a direction, or from if there is none.
func neighbour[T int | float64](values []T, from T, by int) T {
	i, listed := slices.BinarySearch(values, from)
	if listed || by < 0 {
		i += by
	}
	if i < 0 || i >= len(values) {
		return from
	}
	return values[i]
}
