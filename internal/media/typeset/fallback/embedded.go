//go:build !js

package fallback

import "embed"

//go:embed fonts
var embedded embed.FS
