package earlier

import "embed"

// FS is empty in a browser, where a game brings all its mods in its pack.
var FS embed.FS
