package main

import (
	"image/color"
	"strings"
)

func init() {
	for name, source := range arenaCreatures {
		assets["arena/assets/images/"+name+".png"] = source
	}
	for name, source := range arenaSheets() {
		assets["arena/assets/sheets/"+name+"_sheet.png"] = source
	}
	assets["arena/icon.png"] = arenaCreatures["warden"]
	for name, source := range arenaThings {
		assets["arena/assets/images/"+name+".png"] = source
	}
	assets["frost/assets/shard.png"] = sprite(`..c.c.... bbccccwc. Bbbcwwwww bbccccwc. ..c.c....`)
}

func arenaSheets() map[string]painting {
	still := arenaCreatures
	return map[string]painting{
		"wizard1":  sheet(still["wizard"], 20, breathe, walk),
		"wizard2":  sheet(still["wizard"].dyed("b", "o", "B", "n"), 20, breathe, walk),
		"wizard3":  sheet(still["wizard"].dyed("b", "g", "B", "G"), 20, breathe, walk),
		"wizard4":  sheet(still["wizard"].dyed("b", "a", "B", "A"), 20, breathe, walk),
		"mite":     sheet(still["mite"], 12, walk),
		"slime":    sheet(still["slime"], 20, squash),
		"bat":      sheet(still["bat"], 20, flap),
		"skeleton": sheet(still["skeleton"], 20, walk),
		"brute":    sheet(still["brute"], 20, walk),
		"puffcap":  sheet(still["puffcap"], 20, squash),
		"warden":   sheet(still["warden"], 32, breathe),
		"lich":     sheet(still["lich"], 32, breathe),
		"brazier":  sheet(still["brazier"], 20, flicker),
	}
}

var arenaCreatures = map[string]sprite{
	"mite": mirrored(`nn... sNnnn .nwkn .nnnn ..nnR .NN..`),
	"brazier": mirrored(`
		....o
		...oo
		..ooy
		..oyy
		.royw
		.royy
		aaaaa
		dAAAA
		.ddAA
		...dA
		...dA
		..dAA
		.dAAa`),
	"lich": mirrored(`
		.......y..y.y
		.......yy.yyy
		.c.....yyyyyc
		cwc....Gwwwww
		.c....GGwwwww
		.n....Gwwkkww
		.n....Gwwkckw
		.n....GGwwwwk
		.n...GGGawwww
		.n..GgGGGawkw
		.n.GggGGGGaaa
		.wwGgGGGGGkkk
		.wwGGGGGGkwww
		.n.GGGGGGkkkw
		.n..GGgGGkwww
		.n..GGgGGGkkw
		.n..GGgGGGyyy
		.n.GGggGGGGkk
		.n.GGgGGGGGkk
		...GGgGGgGGGk
		..GGGGGGgGGGk
		..GG.GGG.GG.G
		..G...G...G..`),
	"wizard": mirrored(`
		......b
		.....bb
		.....bb
		....bbb
		...Byyy
		bbbbbbb
		.BBBBBB
		...ssks
		...wsss
		..bwwww
		.bbbwww
		sbBbbww
		..Bbbbw
		..BBbbb
		...NN..`),
	"slime": mirrored(`
		....gg
		..gggg
		.gwggg
		.ggkgg
		gggkgg
		gggggg
		Gggggk
		GGgggg
		.GGGGG`),
	"bat": mirrored(`
		P....p.
		PP...pp
		PPP.ppp
		PpPPpyp
		PppPppp
		P.PP.wp
		...P..p`),
	"skeleton": mirrored(`
		..www
		.wwww
		.wkkw
		.wrkw
		.awww
		..aka
		....a
		.awww
		a..ka
		w.www
		...aa
		..a..
		..w..
		.ww..`),
	"brute": mirrored(`
		w.......
		ww...RRR
		.wwRRrrr
		..Rrrrrr
		..Rrykrr
		.RRrrrrr
		RrrRrwkk
		rrrRRrrr
		rrRrrRRR
		rrRrrrrr
		RR.NNNNy
		...RRR..
		..RRRR..`),
	"puffcap": mirrored(`
		...ooo
		.ooyyo
		oyoyyo
		oooooo
		Rooooy
		.RRRRR
		...sss
		...sks
		...sss
		..nnss`),
	"warden": mirrored(`
		.y.....y....y
		.yy...yyy..yy
		.yyyyyyyyyyyr
		..oooooooooyy
		..PPPpppppppp
		.PPpppppppppp
		.Ppppppwwwwww
		PPppppwwwwwww
		Pppppwwwwwrrr
		Ppppwwwwwrrrk
		Ppppwwwwwrrkk
		Ppppwwwwwrrkk
		Pppppawwwrrrk
		PPppppawwwrrr
		PPpppppaaaaaa
		.PPpppppppppp
		.PPPpkwkkwkkw
		..PPPpkkkkkkk
		..PPPPppwppwp
		.PP.PPPPPPPPP
		.P..PP..PP..P
		....P...PP..P
		........P....`),
	"watcher": mirrored(`..PP .Ppp Ppww Pwwr Pwwr Ppww .Ppp ..PP`),
}

var arenaThings = map[string]asset{
	"bolt":       glow(26, 14, 'c'),
	"pellet":     glow(14, 12, 'y'),
	"wisp":       glow(20, 20, 'g'),
	"curse":      glow(20, 20, 'm'),
	"hex":        glow(20, 20, 'g'),
	"sunbeam":    mirrored(`....y .y..y ..yyy ..yww yyyww ..yww ..yyy .y..y ....y`),
	"emberRune":  runestone(`..o .oo ooy oyw .oy`),
	"stormRune":  runestone(`c.. .c. ..c .c. c.w`),
	"hunterRune": runestone(`..g .g. g.w .g. ..g`),
	"lance":      sprite(`..........aw.. Nnnnnnnnnyawww ..........aA..`),
	"seeker":     sprite(`rr...... .Awwwwr. oAaaaarr .AAAAAR. RR......`),
	"bomb":       sprite(`....y.o ...n... .ddAd.. dadddd. dddddd. dddddd. .dddd..`),
	"flask":      mirrored(`..n ..a ..a .ao aoy aoo .aa`),
	"disc":       mirrored(`..a.a .aaww aawAA .wAAy .wAAy aawAA .aaww ..a.a`),
	"boomerang":  sprite(`yyyynnr ynnnNNR ynN.... ynN.... nN..... nN..... rR.....`),
	"gem":        mirrored(`..c .cw cbc .bb ..B`),
	"heart":      mirrored(`.rr. rwrr rrrr Rrrr .Rrr ..Rr ...R`),
	"boots":      sprite(`w.nnn.. wwnnn.. .wnnn.. ..nnnnn ..nnnnn ..NNNNN`),
	"hourglass":  mirrored(`nnn ayy .ay ..y .aa aay nnn`),
	"magnet":     mirrored(`ww.. aa.. rr.. rr.. rrr. .rrr ..RR`),
	// The arena no longer draws these three, but add-ons may name them.
	"pillar": mirrored(`
		.....aaaaa
		...aawwwww
		..awwwaaaa
		.awwaaaaaa
		.awaaaaaaa
		.aaaaaaaaa
		.Aaaaaaaaa
		.dAAaaaaaa
		.ddAAAAAAA
		.dAdAAdAAd
		.dAdAAdAAd
		.dAdAAdAAd
		ddAdAAdAAd
		dddddAdAAd
		.ddddddddd
		...ddddddd`),
	"floor": masonry(192, 16, 16, rgb(0x1d1b2b), rgb(0x2b2940), rgb(0x171522)),
	"wall":  masonry(48, 8, 4, rgb(0x4a4d66), rgb(0x6b7090), rgb(0x2b2940)),
}

// runestone is a tablet that bears the left half of a sign, three dots by five.
func runestone(sign string) sprite {
	half := ".AAAA Adddd"
	for _, row := range strings.Fields(sign) {
		half += " Ad" + strings.ReplaceAll(row, ".", "d")
	}
	return mirrored(half + " Adddd .dddd")
}

// masonry is a square that tiles, of staggered stones that are so many dots wide and high.
func masonry(size, width, height int, dark, light, mortar color.NRGBA) painting {
	return painting{size, size, func(px, py int) color.NRGBA {
		y := py / zoom
		x := (px/zoom + y/height%2*width/2) % (size / zoom)
		if x%width == 0 || y%height == 0 {
			return mortar
		}
		shade := 0.6*noise(x/width, y/height) + 0.2*noise(x, y)
		if y%height == 1 {
			shade += 0.3
		}
		return blend(dark, light, shade)
	}}
}
