//go:build !js

package earlier

import "embed"

// FS has the zips.
//
//go:embed *.zip
var FS embed.FS
