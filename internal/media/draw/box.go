package draw

import "math"

// box is an upright rectangle.
type box struct{ left, top, right, bottom float64 }

// emptyBox adds nothing to a union.
var emptyBox = box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}

func boxRound(p [4]point) box {
	return box{
		min(p[0].x, p[1].x, p[2].x, p[3].x), min(p[0].y, p[1].y, p[2].y, p[3].y),
		max(p[0].x, p[1].x, p[2].x, p[3].x), max(p[0].y, p[1].y, p[2].y, p[3].y),
	}
}

func (b box) union(other box) box {
	return box{min(b.left, other.left), min(b.top, other.top), max(b.right, other.right), max(b.bottom, other.bottom)}
}

func (b box) meets(other box) bool {
	return other.right > b.left && other.left < b.right && other.bottom > b.top && other.top < b.bottom
}

// corners are in the order of a quad's.
func (b box) corners() [4]point {
	return [4]point{{b.left, b.top}, {b.right, b.top}, {b.left, b.bottom}, {b.right, b.bottom}}
}

// under returns the box round b once it is transformed.
func (b box) under(m *Matrix) box {
	corners := b.corners()
	for i, corner := range corners {
		corners[i].x, corners[i].y = m.Apply(corner.x, corner.y)
	}
	return boxRound(corners)
}
