package mod

import (
	"path"

	"github.com/umg/umg/internal/files/filetree"
)

// IconName is the file, in a mod's root, that stands for it in the launcher and in an export.
const IconName = "icon.png"

// Icon returns the mod's icon, or nil. It unpacks nothing else.
func (f Found) Icon() []byte {
	m := f.Mod
	if m.Origin.Form == Zip {
		m, _ = openZip(m.Origin.Path, IconName) // its manifest reads as empty, and so fails
	}
	if m.files == nil {
		return nil
	}
	icon, _ := m.ReadFile(IconName) // a mod need not have one
	return icon
}

// Icon returns that of the pack's first mod to have one, or nil. It unpacks nothing else.
func (p FoundPack) Icon() []byte {
	archive, err := filetree.OpenZip(p.Path, IconName)
	if err != nil {
		return nil
	}
	for _, name := range p.Mods {
		if icon, err := archive.ReadFile(path.Join("mods", name, IconName)); err == nil {
			return icon
		}
	}
	return nil
}
