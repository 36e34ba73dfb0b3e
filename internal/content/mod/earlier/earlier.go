// Package earlier holds the versions of bundled mods that later ones have replaced, for
// the saves, replays and add-ons that were made with them. Each is a zip of the mod
// without its tests, as NAME@VERSION.zip, and must never change.
package earlier
