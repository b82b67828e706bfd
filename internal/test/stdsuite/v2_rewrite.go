package main

import (
	"go/ast"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// privateV2Func matches the functions that test private functions or jsontext alone, and those that are no tests.
var privateV2Func = regexp.MustCompile(
	`^(Fuzz|Benchmark)|^(equalFold|Test(UintSet|EqualFold|FoldRune|BenchmarkTextValue|BenchmarkSlowStreamingDecode))$`)

// A v2Rewriter is a rewriter for the test files of encoding/json/v2. The names that it brings in are those of v2Glue.
type v2Rewriter struct {
	pkg     string
	leftOut []string

	*source
	// hasFieldTables is set for the file whose tables test private functions. Their types are run through both
	// packages and compared instead.
	hasFieldTables bool
}

func (r *v2Rewriter) rewrite(name, text string) (_ string, err error) {
	r.source, err = parse(name, text)
	if err != nil {
		return "", err
	}
	r.hasFieldTables = name == "fields_test.go"
	ast.Inspect(r.file, r.visit)
	return blankUnusedImports(name, r.edited())
}

func (r *v2Rewriter) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.ImportSpec:
		r.redirectImport(n)
	case *ast.FuncDecl:
		return r.visitFunc(n)
	case *ast.CallExpr:
		return r.visitCall(n)
	case *ast.SelectorExpr:
		r.redirectSelector(n)
	case *ast.UnaryExpr:
		if literal, ok := n.X.(*ast.CompositeLit); ok {
			r.rebuildLiteral(n, literal)
		}
	case *ast.BinaryExpr:
		if strings.HasPrefix(r.of(n), "jsonflags.") {
			r.wrap(n, "stdsuiteFlags(uint64(", "))")
			return false
		}
	case *ast.KeyValueExpr, *ast.Field:
		if r.hasFieldTables && strings.HasPrefix(r.of(n), "want") {
			r.drop(n)
			return false
		}
	case *ast.RangeStmt:
		if r.hasFieldTables && r.of(n.X) == "tests" {
			r.put(n.Body.Lbrace+1, n.Body.Rbrace, "stdsuiteLikeStd(t, tt.name.Name, tt.in)")
			return false
		}
	}
	return true
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, `"`) }

func (r *v2Rewriter) redirectImport(spec *ast.ImportSpec) {
	switch from := importPath(spec); {
	case from == "encoding/json/v2" && spec.Name == nil:
		r.replace(spec, "json "+strconv.Quote(r.pkg))
	case from == "encoding/json/v2":
		r.replace(spec.Path, strconv.Quote(r.pkg))
	case slices.Contains(borrowed, from):
		r.replace(spec.Path, strconv.Quote(borrowedPath(from)))
	case strings.HasPrefix(from, "encoding/json/internal/"):
		r.replace(spec, "")
	}
}

// visitFunc drops a private test, and makes a function of a method of SemanticError, since that is an alias now.
func (r *v2Rewriter) visitFunc(f *ast.FuncDecl) bool {
	switch name := f.Name.Name; {
	case f.Recv == nil && privateV2Func.MatchString(name):
		if strings.HasPrefix(name, "Test") {
			r.leftOut = append(r.leftOut, name)
		}
		r.replace(f, "")
		return false
	case f.Recv != nil && r.of(f.Recv.List[0].Type) == "*SemanticError":
		r.put(f.Recv.Pos(), f.Type.Params.Opening+1, name+"("+r.of(f.Recv.List[0])+", ")
	}
	return true
}

// visitCall rewrites the calls of the methods that visitFunc has made functions.
func (r *v2Rewriter) visitCall(call *ast.CallExpr) bool {
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || !slices.Contains([]string{"withVal", "withPos", "withType"}, method.Sel.Name) {
		return true
	}
	r.insert(call.Pos(), method.Sel.Name+"(")
	ast.Inspect(method.X, r.visit)
	r.put(method.X.End(), call.Lparen+1, ", ")
	for _, argument := range call.Args {
		ast.Inspect(argument, r.visit)
	}
	return false
}

func (r *v2Rewriter) redirectSelector(n *ast.SelectorExpr) {
	switch x := r.of(n.X); {
	case x == "jsonopts", x == "jsonwire", x == "export":
		r.put(n.X.End(), n.Sel.Pos(), "_")
	case x == "errors" && n.Sel.Name == "Is" && r.file.Name.Name == "json":
		r.replace(n, "stdsuiteIs")
	}
}

// rebuildLiteral rewrites the literals that only encoding/json/v2 itself may write.
func (r *v2Rewriter) rebuildLiteral(address *ast.UnaryExpr, literal *ast.CompositeLit) {
	switch typ := r.of(literal.Type); {
	case typ == "jsonopts.Struct":
		r.wrap(address, "stdsuiteOptions(", ")")
	case typ == "SemanticError" && len(literal.Elts) > 0:
		if action, ok := strings.CutPrefix(r.of(literal.Elts[0]), "action:"); ok {
			r.wrap(address, "stdsuiteAction("+action+", ", ")")
			r.drop(literal.Elts[0])
		}
	}
}

// blankUnusedImports names each import "_" that the rewriting has left without a use.
func blankUnusedImports(name, text string) (string, error) {
	s, err := parse(name, text)
	if err != nil {
		return "", err
	}
	used := map[string]bool{"_": true}
	for n := range ast.Preorder(s.file) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			used[s.of(selector.X)] = true
		}
	}
	for _, spec := range s.file.Imports {
		local := path.Base(importPath(spec))
		if spec.Name != nil {
			local = spec.Name.Name
		}
		if !used[local] {
			s.put(spec.Pos(), spec.Path.Pos(), "_ ")
		}
	}
	return s.edited(), nil
}
