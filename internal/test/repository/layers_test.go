package repository

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
)

// layers lists the packages under internal/ from the lowest layer up. The public packages lie above them all.
var layers = [][]string{
	{"options", "filter"},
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
var forDevelopment = []string{"test"}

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

// isInModule reports whether a folder belongs to this module.
func isInModule(folder string) bool {
	name := path.Base(folder)
	_, err := os.Stat(path.Join(folder, "go.mod"))
	return folder == "." || err != nil && name != "testdata" && name[0] != '.' && name[0] != '_'
}

// isProduct reports whether a folder is built into what users import or run.
func isProduct(folder string) bool {
	return isInModule(folder) && !slices.Contains(forDevelopment, strings.TrimPrefix(folder, "internal/"))
}

const module = "github.com/briskjson/json"

// eachImport visits the imports of the Go files in the folders that count, whatever their build tags are.
func eachImport(t *testing.T, counts func(folder string) bool, visit func(file, imported string)) {
	t.Helper()
	t.Chdir(testenv.Root(t))
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && !counts(name):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			visit(name, strings.Trim(spec.Path.Value, `"`))
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}

func TestPackagesImportOnlyLowerLayers(t *testing.T) {
	checked := 0
	eachImport(t, isProduct, func(file, imported string) {
		own := layerOf(path.Dir(file))
		switch rest, isOurs := strings.CutPrefix(imported, module); {
		case strings.HasSuffix(file, "_test.go"):
		case own < 0:
			t.Errorf("the package of %s is in no layer", file)
		case isOurs:
			checked++
			if other := layerOf(path.Clean("." + rest)); other < 0 || other > own || other == own && own < len(layers) {
				t.Errorf("%s imports %s, which is in no lower layer", file, imported)
			}
		}
	})
	if checked == 0 {
		t.Error("no import was checked")
	}
}

// Those who import the library must inherit no other module. Without a requirement, no import of one compiles.
func TestLibraryRequiresNoModule(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(testenv.Root(t), "go.mod"))
	if err != nil {
		t.Fatal(err)
	}
	if strings.Contains(string(text), "require") {
		t.Errorf("the library's go.mod has a requirement:\n%s", text)
	}
}
