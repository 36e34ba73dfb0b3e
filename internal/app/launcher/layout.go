package launcher

import "github.com/umg/umg/internal/media/input"

type box struct{ x, y, width, height float64 }

func (b box) right() float64  { return b.x + b.width }
func (b box) bottom() float64 { return b.y + b.height }

const (
	margin       = 28
	sidebarWidth = 280
	bannerHeight = 156
	buttonWidth  = 184
	// The least room that everything fits in. A smaller window shrinks it all.
	leastWidth, leastHeight = 1000, 600
)

// layout is the view in the launcher's own units, which are scale units of the window each.
type layout struct{ width, height, scale float64 }

func newLayout(width, height float64) layout {
	grown := min(width/input.DefaultWidth, height/input.DefaultHeight)
	scale := max(grown, min(1, width/leastWidth, height/leastHeight))
	return layout{width / scale, height / scale, scale}
}

func (l layout) banner() box { return box{sidebarWidth, 0, l.width - sidebarWidth, bannerHeight} }

func (l layout) footer(height float64) box {
	return box{sidebarWidth, l.height - height, l.width - sidebarWidth, height}
}

func (l layout) noticeWidth() float64 { return l.width - sidebarWidth - buttonWidth - 3*margin }

func (l layout) playButton() box {
	return box{l.width - margin - buttonWidth, l.height - 74, buttonWidth, 52}
}

func (l layout) dropZone() box { return box{16, l.height - 74, sidebarWidth - 32, 52} }

func (l layout) panels(footerHeight float64) [3]box {
	const top = bannerHeight + 10
	width := (l.width - sidebarWidth - 3*margin) / 2
	height := l.height - top - footerHeight - 10
	return [3]box{
		gamesPanel:    {16, 76, sidebarWidth - 32, l.dropZone().y - 88},
		addonsPanel:   {sidebarWidth + margin, top, width, height},
		settingsPanel: {sidebarWidth + 2*margin + width, top, width, height},
	}
}
