package main

func init() {
	for name, s := range map[string]sound{
		"cannon":    {{triangle, 0, 0.16, 1300, 140, 0.6}, {hiss, 0, 0.07, 6000, 900, 0.35}},
		"blaster":   {{square, 0, 0.26, 760, 110, 0.55}},
		"strike":    {{sine, 0, 0.08, 2100, 2000, 0.45}, {hiss, 0, 0.05, 7000, 2500, 0.3}},
		"clang":     {{sine, 0, 0.25, 160, 50, 0.9}, {triangle, 0, 0.4, 337, 320, 0.3}, {triangle, 0, 0.3, 982, 950, 0.2}, {hiss, 0, 0.15, 3000, 400, 0.5}},
		"burst":     {{hiss, 0, 0.7, 2600, 140, 0.7}, {sine, 0, 0.5, 130, 38, 0.8}},
		"explosion": {{hiss, 0, 1.7, 2800, 60, 0.8}, {hiss, 0.17, 1.1, 1100, 90, 0.5}, {sine, 0, 1.3, 100, 26, 1}},
		"launch":    {{hiss, 0, 0.9, 900, 7000, 0.4}, {sine, 0, 0.18, 180, 60, 0.7}},
		"warp":      {{triangle, 0, 1.3, 90, 1400, 0.45}, {sine, 0, 1.3, 93, 2100, 0.3}, {hiss, 0, 0.8, 5000, 200, 0.25}},
		"lock":      notes(triangle, 0.08, 0.14, 0.5, 14, 19),
		"alarm":     notes(square, 0.16, 0.25, 0.5, 10, 4, 10, 4),
		"victory":   notes(triangle, 0.14, 0.9, 0.4, -9, -5, -2, 3, 7, 10),
		"dirge":     notes(triangle, 0.32, 1.2, 0.5, -7, -11, -14, -19),
		"engine":    engineHum(),
	} {
		assets["dogfight/assets/sounds/"+name+".wav"] = s
	}
}

// engineHum is pulses that come too quickly to tell apart, so that it loops with no seam.
func engineHum() sound {
	const pulse = 1.0 / 32
	var hum sound
	for i := range 32 {
		at := float64(i) * pulse
		hum = append(hum, tone{triangle, at, pulse, 96, 96, 0.6}, tone{hiss, at, pulse, 500 + 500*noise(i, 2), 400, 0.15})
	}
	return hum
}
