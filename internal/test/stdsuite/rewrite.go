package main

import (
	"go/ast"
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

	*source
	tail string // keeps the imports of the source in use
}

func (r *rewriter) rewrite(name, text string) (_ string, err error) {
	r.source, err = parse(name, text)
	if err != nil {
		return "", err
	}
	r.tail = ""
	for _, decl := range r.file.Decls {
		for _, name := range declaredNames(decl) {
			delete(r.standIns, name)
		}
	}
	ast.Inspect(r.file, r.visit)
	return r.edited() + r.tail, nil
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

func (r *rewriter) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.ImportSpec:
		r.redirectImport(n)
	case *ast.FuncDecl:
		// TestMarshalerError builds its errors from private fields.
		name := n.Name.Name
		if n.Recv == nil && (name == "TestMarshalerError" || strings.HasPrefix(name, "Fuzz") || strings.HasPrefix(name, "Benchmark")) {
			r.leftOut = append(r.leftOut, name)
			r.replace(n, "")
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
		r.put(address.Pos(), typ.End(), "stdsuiteSyntaxError(stdsuiteSE")
		r.insert(address.End(), ")")
	case typ.Name == "UnmarshalTypeError":
		for i, element := range literal.Elts {
			if _, keyed := element.(*ast.KeyValueExpr); !keyed {
				r.insert(element.Pos(), []string{"Value", "Type", "Offset", "Struct", "Field", "Err"}[i]+": ")
			}
		}
	}
}
