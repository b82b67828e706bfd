package main

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// A rewriter turns test files of encoding/json into tests of another package. Line numbers stay as they are.
type rewriter struct {
	pkg           string
	standIns      map[string]string // those that no test file has declared
	leftOut       []string
	needsJSONTest bool

	// The current file.
	file  *ast.File
	text  string
	edits []edit
	tail  string // keeps imports in use
}

type edit struct {
	from, to token.Pos
	text     string
}

func (r *rewriter) rewrite(name, text string) (string, error) {
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	r.file, r.text, r.edits, r.tail = file, text, nil, ""
	for _, decl := range file.Decls {
		for _, name := range declaredNames(decl) {
			delete(r.standIns, name)
		}
	}
	ast.Inspect(file, r.visit)
	slices.SortStableFunc(r.edits, func(a, b edit) int { return cmp.Compare(b.from, a.from) })
	for _, e := range r.edits {
		text = text[:e.from-file.FileStart] + e.text + text[e.to-file.FileStart:]
	}
	return text + r.tail, nil
}

func declaredNames(decl ast.Decl) (names []string) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			names = append(names, decl.Name.Name)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}

func (r *rewriter) replace(n ast.Node, text string) {
	r.edits = append(r.edits, edit{n.Pos(), n.End(), text})
}

func (r *rewriter) insert(at token.Pos, text string) { r.edits = append(r.edits, edit{at, at, text}) }

func (r *rewriter) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.ImportSpec:
		r.redirectImport(n)
	case *ast.FuncDecl:
		// TestMarshalerError builds its errors from private fields.
		name := n.Name.Name
		if n.Recv == nil && (name == "TestMarshalerError" || strings.HasPrefix(name, "Fuzz") || strings.HasPrefix(name, "Benchmark")) {
			r.leftOut = append(r.leftOut, name)
			body := r.text[n.Pos()-r.file.FileStart : n.End()-r.file.FileStart]
			r.replace(n, strings.Repeat("\n", strings.Count(body, "\n")))
			return false
		}
	case *ast.SelectorExpr:
		r.redirectSelector(n)
	case *ast.UnaryExpr:
		if literal, ok := n.X.(*ast.CompositeLit); ok {
			r.rebuildError(n, literal)
		}
	}
	return true
}

func (r *rewriter) redirectImport(spec *ast.ImportSpec) {
	switch spec.Path.Value {
	case `"encoding/json"`:
		path := strconv.Quote(r.pkg)
		if spec.Name == nil {
			path = "json " + path
		}
		r.replace(spec.Path, path+`; stdjson "encoding/json"`)
		r.tail = "\nvar _ stdjson.Number\n"
	case `"encoding/json/internal/jsontest"`:
		r.replace(spec.Path, `"stdsuite/jsontest"`)
		r.needsJSONTest = true
	}
}

func (r *rewriter) redirectSelector(n *ast.SelectorExpr) {
	pkg, ok := n.X.(*ast.Ident)
	switch name := n.Sel.Name; {
	case !ok:
	case pkg.Name == "reflect" && name == "DeepEqual" && r.file.Name.Name == "json":
		r.replace(n, "stdsuiteEqual")
		r.tail = "\nvar _ reflect.Type\n"
	case pkg.Name == "jsonv1" && !slices.Contains(apiTypes, name) && !slices.Contains(apiFuncs, name):
		// An option that a test hands to json/v2 stays the standard one.
		r.replace(pkg, "stdjson")
	}
}

// rebuildError rewrites the error literals that only encoding/json itself may write.
func (r *rewriter) rebuildError(address *ast.UnaryExpr, literal *ast.CompositeLit) {
	typ, ok := literal.Type.(*ast.Ident)
	switch {
	case !ok:
	case typ.Name == "SyntaxError":
		r.edits = append(r.edits, edit{address.Pos(), typ.End(), "stdsuiteSyntaxError(stdsuiteSE"})
		r.insert(address.End(), ")")
	case typ.Name == "UnmarshalTypeError":
		for i, element := range literal.Elts {
			if _, keyed := element.(*ast.KeyValueExpr); !keyed {
				r.insert(element.Pos(), []string{"Value", "Type", "Offset", "Struct", "Field", "Err"}[i]+": ")
			}
		}
	}
}
