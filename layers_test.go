package json_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages under internal/ from the lowest layer up. The public packages lie above them all.
var layers = [][]string{
	{"options"},
	{"kernel", "layout"},
	{"number", "text"},
	{"scan"},
	{"path"},
	{"fault"},
	{"std"},
	{"types"},
	{"rules", "format", "tape"},
	{"stream"},
	{"decode", "encode"},
	{"dispatch"},
}

// forDevelopment lists the packages under internal/ that serve only tests and generators.
var forDevelopment = []string{"backport", "compat", "crosscheck", "stdsuite", "testenv", "trust"}

// layerOf returns the rank of the package in a folder, or -1 if it has none.
func layerOf(folder string) int {
	switch name, isInternal := strings.CutPrefix(folder, "internal/"); {
	case isInternal:
		return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
	case folder == ".":
		return len(layers)
	}
	return len(layers) + 1
}

// isProduct reports whether a folder belongs to this module, and is built into what users import or run.
func isProduct(folder string) bool {
	name := path.Base(folder)
	_, err := os.Stat(path.Join(folder, "go.mod"))
	return folder == "." || err != nil && name != "testdata" && name[0] != '.' && name[0] != '_' &&
		!slices.Contains(forDevelopment, strings.TrimPrefix(folder, "internal/"))
}

func TestPackagesImportOnlyLowerLayers(t *testing.T) {
	const module = "github.com/briskjson/json"
	checked := 0
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && !isProduct(name):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		own := layerOf(path.Dir(name))
		if own < 0 {
			t.Errorf("the package of %s is in no layer", name)
		}
		for _, spec := range file.Imports {
			if rest, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ok {
				checked++
				if other := layerOf(path.Clean("." + rest)); other < 0 || other > own || other == own && own < len(layers) {
					t.Errorf("%s imports %s, which is in no lower layer", name, spec.Path.Value)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Errorf("%d imports were checked: %v", checked, err)
	}
}
