package filetree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/umg/umg/internal/files/filetree/treetest"
)

func readZip(archive string) (*Tree, error) {
	return ReadZip(strings.NewReader(archive), int64(len(archive)), "")
}

func TestEverySourceBehavesAlike(t *testing.T) {
	files := treetest.Files{
		"Init.lua": "1", "a/Z.lua": "2", "a.lua": "3", "a/b/c.lua": "4", "cafe\u0301.txt": "5",
		".git/config": "", "a/.DS_Store": "", "__MACOSX/a/._Z.lua": "", "Thumbs.db": "", "a.lua~": "", "old.umgpack": "",
	}
	dir := files.Write(t, t.TempDir())
	zipped, err := readZip(files.Zip(t))
	if err != nil {
		t.Fatal(err)
	}
	for source, tree := range map[string]*Tree{"folder": Dir(dir), "fs": FS(os.DirFS(dir)), "zip": zipped} {
		want := []string{"a/b/c.lua", "a/Z.lua", "a.lua", "cafe\u0301.txt", "Init.lua"}
		if got, err := tree.Files("."); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s lists %q, %v", source, got, err)
		}
		for name, want := range map[string]string{"INIT.LUA": "1", `A\z.lua`: "2", "./a/b/../../a.lua": "3", "CAFÉ.txt": "5"} {
			if got, err := tree.ReadFile(name); err != nil || string(got) != want {
				t.Errorf("%s reads %s as %q, %v", source, name, got, err)
			}
		}
		for name, want := range map[string]error{
			"../x": ErrOutside, "a/../../x": ErrOutside, `..\x`: ErrOutside, "/etc/passwd": ErrOutside, `C:\x`: ErrOutside,
			".git/config": fs.ErrNotExist, "a.lua/b": fs.ErrNotExist, "x\x00": fs.ErrNotExist,
		} {
			if _, err := tree.ReadFile(name); !errors.Is(err, want) {
				t.Errorf("%s reads %q with %v, want %v", source, name, err, want)
			}
		}
		if hash, err := tree.Hash(); hash != "efb4fa9b8672a656d896b9b681402a4088ad783e4720ef0f4474d5e4b9349e3a" {
			t.Errorf("%s has hash %s, %v", source, hash, err)
		}
	}
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip(err)
	}
}

func TestLinksStayInside(t *testing.T) {
	dir := treetest.Files{"private/secret.lua": "secret", "mod/real/a.lua": "fine"}.Write(t, t.TempDir())
	root := filepath.Join(dir, "mod")
	for name, target := range map[string]string{
		"inside.lua": "real/a.lua", "alias": "real",
		"relative.lua": "../private/secret.lua", "absolute.lua": filepath.Join(dir, "private/secret.lua"),
		"folder": "../private", "twice.lua": "relative.lua", "dangling.lua": "gone.lua",
	} {
		link(t, target, filepath.Join(root, name))
	}
	tree := Dir(root)
	for _, name := range []string{"inside.lua", "alias/a.lua"} {
		if got, err := tree.ReadFile(name); string(got) != "fine" {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
	for _, name := range []string{"relative.lua", "absolute.lua", "folder/secret.lua", "folder/missing.lua"} {
		if got, err := tree.ReadFile(name); !errors.Is(err, ErrOutside) {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
	for _, name := range []string{"twice.lua", "dangling.lua"} {
		_, err := tree.ReadFile(name)
		treetest.WantError(t, err, "leads to no file in the mod")
	}
	if got, err := tree.Files("folder"); !errors.Is(err, ErrOutside) {
		t.Errorf("listed %q, %v", got, err)
	}
}

func TestALoopOfLinksEnds(t *testing.T) {
	dir := treetest.Files{"a/x.lua": ""}.Write(t, t.TempDir())
	link(t, ".", filepath.Join(dir, "a", "again"))
	_, err := Dir(dir).Files(".")
	treetest.WantError(t, err, "link")
}

func TestNamesThatWouldNotTravelAreRefused(t *testing.T) {
	twins := Memory(map[string][]byte{"a/Foo.lua": nil, "a/foo.lua": nil})
	_, err := twins.ReadFile("a/foo.lua")
	treetest.WantError(t, err, `a/Foo.lua: it differs from "foo.lua" only in letter case`)
	_, err = twins.Files(".")
	treetest.WantError(t, err, "only in letter case")
	_, err = Memory(map[string][]byte{`shared\a.lua`: nil}).Files(".")
	treetest.WantError(t, err, "backslash")
}

func TestAHugeFileIsNotRead(t *testing.T) {
	dir := treetest.Files{"big": ""}.Write(t, t.TempDir())
	if err := os.Truncate(filepath.Join(dir, "big"), MaxFileSize+1); err != nil {
		t.Fatal(err)
	}
	_, err := Dir(dir).ReadFile("big")
	treetest.WantError(t, err, "limit of 64 MB")
}
