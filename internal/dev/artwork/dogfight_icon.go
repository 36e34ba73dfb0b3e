package main

func init() {
	assets["dogfight/icon.png"] = mirrored(`
		.......w
		.......w
		......aw
		......ac
		.r....ac
		.a...Aab
		.a...Aaw
		.a..bAaw
		.A.bbAaw
		.AbbaAaw
		.bbaaAaa
		bbaAAddA
		BB..Add.
		.....cc.
		.....cb.
		.....b..`)
}
