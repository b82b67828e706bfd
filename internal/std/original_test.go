package std

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
)

// redirectedUses returns the places where file could reach a function that brisk-everywhere redirects.
func redirectedUses(file *ast.File) (uses []token.Pos) {
	var names []string
	for _, spec := range file.Imports {
		switch {
		case spec.Path.Value != `"encoding/json"`:
		case spec.Name == nil:
			names = append(names, "json")
		case spec.Name.Name == ".":
			uses = append(uses, spec.Pos())
		default:
			names = append(names, spec.Name.Name)
		}
	}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			pkg, _ := selector.X.(*ast.Ident)
			_, redirected := reflect.TypeFor[Originals]().FieldByName(selector.Sel.Name)
			if redirected && pkg != nil && slices.Contains(names, pkg.Name) {
				uses = append(uses, selector.Pos())
			}
		}
	}
	return uses
}

// isOutsideLibrary reports whether a folder holds only what no user's program links.
func isOutsideLibrary(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "go.mod"))
	name := filepath.Base(folder)
	return err == nil || name == "testdata" || name == "testenv" || strings.HasPrefix(name, ".")
}

// The files are read whatever their build constraints, so one toolchain checks them all.
func TestLibraryCallsOnlyTheOriginals(t *testing.T) {
	root, positions, allowed := testenv.Root(t), token.NewFileSet(), 0
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && isOutsideLibrary(path):
			return filepath.SkipDir
		case entry.IsDir() || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err != nil || file.Name.Name == "main" {
			return err
		}
		for _, use := range redirectedUses(file) {
			if path == filepath.Join(root, "internal", "std", "original.go") {
				allowed++
			} else {
				t.Errorf("%s: under brisk-everywhere this comes back to brisk; call it through original() in package std", positions.Position(use))
			}
		}
		return nil
	})
	if want := reflect.TypeFor[Originals]().NumField(); err != nil || allowed != want {
		t.Errorf("found %d of the %d uses in original.go: %v", allowed, want, err)
	}
}

func TestRedirectedUsesAreFound(t *testing.T) {
	for source, want := range map[string]int{
		`import "encoding/json"; var _ = json.Valid(nil)`:                     1,
		`import v1 "encoding/json"; var _, _ = v1.NewEncoder, v1.Marshal`:     2,
		`import . "encoding/json"`:                                            1,
		`import "encoding/json"; var _ json.Number = json.DefaultOptionsV1()`: 0,
		`import "encoding/json/v2"; var _ = json.Marshal`:                     0,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p; "+source, parser.SkipObjectResolution)
		if err != nil || len(redirectedUses(file)) != want {
			t.Errorf("%s: want %d uses (%v)", source, want, err)
		}
	}
}

func TestInputOfAFormatErrorStaysOnTheStack(t *testing.T) {
	testenv.SkipUnderRace(t)
	var failed bool
	if n := testenv.Allocations(10, func() {
		if src := []byte("[1,]"); failed {
			_, _ = CompactError(src), IndentError(src)
		}
	}); n > 0 {
		t.Errorf("got %v allocations without an error", n)
	}
}
