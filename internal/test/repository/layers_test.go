package repository

import (
	"go/ast"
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
	{"options", "workers"},
	{"kernel", "layout"},
	{"number", "text"},
	{"scan"},
	{"path", "spacing"},
	{"fault"},
	{"std"},
	{"v2bridge"},
	{"types"},
	{"rules", "format", "tape"},
	{"stream"},
	{"decode", "encode", "walk"},
	{"dispatch", "kubernetes", "schema"},
}

// aboveRoot lists the packages under internal/ that build on the root package. The other public packages lie above them.
var aboveRoot = []string{"jsonpath"}

// forDevelopment lists the packages under internal/ that serve only tests and generators.
var forDevelopment = []string{"test"}

// layerOf returns the rank of the package in a folder, or -1 if it has none.
func layerOf(folder string) int {
	switch name, isInternal := strings.CutPrefix(folder, "internal/"); {
	case isInternal && slices.Contains(aboveRoot, name):
		return len(layers) + 1
	case isInternal:
		return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
	case folder == ".":
		return len(layers)
	}
	return len(layers) + 2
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

// eachImport visits the imports of the Go files in the folders that count.
func eachImport(t *testing.T, counts func(folder string) bool, visit func(file, imported string)) {
	t.Helper()
	eachFile(t, counts, func(name string, file *ast.File) {
		for _, spec := range file.Imports {
			visit(name, strings.Trim(spec.Path.Value, `"`))
		}
	})
}

// eachFile visits the Go files in the folders that count, whatever their build tags are.
func eachFile(t *testing.T, counts func(folder string) bool, visit func(name string, file *ast.File)) {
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
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		visit(name, file)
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

// A variable that another package fills is an import against the layers, which the compiler does not see.
func TestNoPackageFillsTheVariableOfAnother(t *testing.T) {
	eachFile(t, isProduct, func(name string, file *ast.File) {
		if found := filledFromOutside(file); len(found) > 0 && !strings.HasSuffix(name, "_test.go") {
			t.Errorf("%s has variables that are filled across packages: %q", name, found)
		}
	})
}

func TestFilledVariablesAreFound(t *testing.T) {
	for code, want := range map[string]int{
		`func init() { options.Of = f }`:             1,
		`func f() { low.Table["a"].Hook, x = g, 1 }`: 1,
		`func init() { options.Hook.Store(&f) }`:     1,
		`var Compile func(string) error`:             1,
		`var hook func(); func Set(f func()) {}`:     1,
		`var f = func() { x := options.A; x.B = 1 }`: 0,
	} {
		text := `package p; import ("` + module + `/internal/options"; low "` + module + `/internal/scan"); ` + code
		file, err := parser.ParseFile(token.NewFileSet(), "", text, 0)
		if err != nil {
			t.Fatal(err)
		}
		if found := filledFromOutside(file); len(found) != want {
			t.Errorf("%s: found %q", code, found)
		}
	}
}

// filledFromOutside returns the variables of our other packages that a file stores to, and its own variables that
// wait for a function.
func filledFromOutside(file *ast.File) (found []string) {
	var ours []string
	for _, spec := range file.Imports {
		switch imported := strings.Trim(spec.Path.Value, `"`); {
		case !strings.HasPrefix(imported, module):
		case spec.Name != nil:
			ours = append(ours, spec.Name.Name)
		default:
			ours = append(ours, path.Base(imported))
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		var targets []ast.Expr
		switch node := node.(type) {
		case *ast.AssignStmt:
			targets = node.Lhs
		case *ast.CallExpr:
			if method, ok := node.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Store" {
				targets = []ast.Expr{method.X}
			}
		}
		for _, target := range targets {
			if qualifier, name := outermostSelection(target); slices.Contains(ours, qualifier) && ast.IsExported(name) {
				found = append(found, qualifier+"."+name)
			}
		}
		return true
	})
	return append(found, emptyFunctionVariables(file)...)
}

// outermostSelection returns a and B for an operand such as a.B[i].C.
func outermostSelection(operand ast.Expr) (qualifier, name string) {
	switch e := operand.(type) {
	case *ast.SelectorExpr:
		if left, ok := e.X.(*ast.Ident); ok {
			return left.Name, e.Sel.Name
		}
		return outermostSelection(e.X)
	case *ast.IndexExpr:
		return outermostSelection(e.X)
	case *ast.StarExpr:
		return outermostSelection(e.X)
	}
	return "", ""
}

func emptyFunctionVariables(file *ast.File) (names []string) {
	for _, declaration := range file.Decls {
		if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.VAR {
			for _, spec := range group.Specs {
				variable := spec.(*ast.ValueSpec)
				if _, isFunction := variable.Type.(*ast.FuncType); isFunction && variable.Values == nil {
					names = append(names, variable.Names[0].Name)
				}
			}
		}
	}
	return names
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
