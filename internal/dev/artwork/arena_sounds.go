package main

import "slices"

func init() {
	for name, s := range map[string]sound{
		"shoot":   {{square, 0, 0.09, 900, 300, 0.25}},
		"hit":     {{hiss, 0, 0.06, 5000, 1500, 0.3}, {triangle, 0, 0.07, 260, 110, 0.4}},
		"kill":    {{square, 0, 0.16, 340, 70, 0.3}, {hiss, 0, 0.12, 3000, 500, 0.25}},
		"hurt":    {{square, 0, 0.3, 220, 55, 0.7}, {hiss, 0, 0.2, 1800, 300, 0.5}},
		"blast":   {{hiss, 0, 0.55, 2400, 120, 0.8}, {sine, 0, 0.4, 110, 32, 0.9}},
		"bounce":  {{triangle, 0, 0.08, 1200, 1900, 0.35}},
		"collect": notes(triangle, 0.04, 0.1, 0.35, 15, 22),
		"heal":    notes(sine, 0.07, 0.25, 0.5, 3, 7, 10, 15),
		"fanfare": notes(square, 0.08, 0.3, 0.35, 0, 4, 7, 12, 16),
		"roar":    {{square, 0, 1.2, 90, 38, 0.7}, {square, 0, 1.2, 96, 41, 0.6}, {hiss, 0, 1, 900, 150, 0.4}},
		"defeat":  notes(triangle, 0.22, 0.6, 0.6, 0, -2, -4, -5, -12),
		"music":   march(0.2, 8, [][3]float64{{0, 3, 7}, {-4, 0, 3}, {-2, 2, 5}, {-5, -1, 2}}),
		"battle":  march(0.15, 4, [][3]float64{{0, 3, 7}, {1, 5, 8}, {0, 3, 6}, {-1, 2, 5}}),
	} {
		assets["arena/assets/sounds/"+name+".wav"] = s
	}
}

// march is so many bars over the chords, in semitones from A, which loop. A tune joins for the second half.
func march(eighth float64, bars int, chords [][3]float64) sound {
	var music sound
	for bar := range bars {
		chord := chords[bar%len(chords)]
		root, third, fifth := chord[0], chord[1], chord[2]
		low := root - 24
		measure := slices.Concat(
			notes(triangle, eighth, eighth, 0.55, low, low, low+12, low, low, low+12, low, low+7),
			notes(square, eighth, eighth, 0.1, root-12, fifth-12, root, third, fifth, third, root, fifth-12),
		)
		if bar >= bars/2 {
			measure = append(measure, notes(sine, 2*eighth, 2*eighth, 0.22, root+12, fifth, third+12, root+12)...)
		}
		for beat := range 4 {
			at := float64(beat) * 2 * eighth
			measure = append(measure, tone{sine, at, 0.12, 130, 45, 0.45}, tone{hiss, at + eighth, 0.04, 7000, 7000, 0.08})
		}
		music = append(music, measure.later(float64(bar)*8*eighth)...)
	}
	return music
}
