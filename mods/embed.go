// Package mods holds the mods that are bundled with umg.
package mods

import "embed"

//go:generate go run ../internal/dev/artwork

// FS has one folder for each bundled mod.
//
// For the host only.
//
//go:embed all:*
var FS embed.FS
