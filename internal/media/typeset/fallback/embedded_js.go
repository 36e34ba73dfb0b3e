package fallback

import "embed"

// embedded is empty, so that a page need not download what its game never shows.
var embedded embed.FS
