package launcher

import (
	"math"

	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/media/input"
)

const (
	bannerHeight, generalHeight = 160, 82
	// The least room that everything fits in. A smaller window shrinks it all.
	leastWidth, leastHeight = 800, 540
)

// layout places the parts of the launcher in a view.
type layout struct {
	widgets.View
	sidebar, margin, buttonWidth float64
}

func newLayout(window input.Levels, scale float64) layout {
	view := widgets.NewView(window, scale, leastWidth, leastHeight)
	roominess := min(1, (view.Width-leastWidth)/400)
	between := func(tight, roomy float64) float64 { return math.Round(tight + (roomy-tight)*roominess) }
	return layout{view, between(228, 280), between(18, 28), between(130, 184)}
}

func (l layout) banner() widgets.Box {
	return widgets.Rect(l.sidebar, 0, l.Width-l.sidebar, bannerHeight)
}

func (l layout) footer(height float64) widgets.Box {
	return widgets.Rect(l.sidebar, l.Height-height, l.Width-l.sidebar, height)
}

func (l layout) noticeWidth() float64 { return l.Width - l.sidebar - l.buttonWidth - 3*l.margin }

func (l layout) playButton() widgets.Box {
	return widgets.Rect(l.Width-l.margin-l.buttonWidth, l.Height-74, l.buttonWidth, 52)
}

func (l layout) panels(footerHeight float64, searchesAddons bool) [panelCount]widgets.Box {
	const top, gamesTop = bannerHeight + 6, 108
	left := l.sidebar + l.margin
	width := math.Floor((l.Width - left - 2*l.margin) / 2)
	height := l.Height - top - footerHeight - 8
	search := widgets.Pick(searchesAddons, searchHeight+8.0, 0)
	return [...]widgets.Box{
		gamesPanel:    widgets.Rect(16, gamesTop, l.sidebar-32, l.Height-gamesTop-generalHeight-28),
		addonsPanel:   widgets.Rect(left, top+search, width, height-search),
		settingsPanel: widgets.Rect(left+width+l.margin, top, width, height),
		actionsPanel:  widgets.Rect(left, bannerHeight-42, l.Width-left-l.margin, 32),
		generalPanel:  widgets.Rect(16, l.Height-generalHeight-16, l.sidebar-32, generalHeight),
	}
}
