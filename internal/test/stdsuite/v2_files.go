package main

import (
	_ "embed"
	"errors"
	"fmt"
	"go/ast"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

//go:embed testdata/v2_glue.go.txt
var v2Glue string

// privateV2File matches the files that test private functions.
var privateV2File = regexp.MustCompile(`^(arshal_time|fuzz|inline|intern)_test\.go$`)

// borrowed lists the internal packages that hold only constants, test data or its decompressor. The tests use them
// as they are, under another path.
var borrowed = []string{
	"encoding/json/internal", "encoding/json/internal/jsonflags", "encoding/json/internal/jsontest", "internal/zstd",
}

func borrowedPath(original string) string { return "stdsuite/" + path.Base(original) }

// v2SuiteFiles is suiteFiles for the tests of encoding/json/v2, and for those of encoding/json that compare the two.
func v2SuiteFiles(root, pkg string) (map[string]string, error) {
	dir := filepath.Join(root, "src", "encoding", "json")
	if _, err := goOutput("list", "encoding/json/v2"); err != nil {
		return nil, errors.New("this toolchain has no encoding/json/v2; set GOTOOLCHAIN to Go 1.27 or later")
	}
	files, err := borrowedFiles(root)
	if err != nil {
		return nil, err
	}
	names, err := filepath.Glob(filepath.Join(dir, "v2", "*.go"))
	if err != nil {
		return nil, err
	}
	api, r := v2API{}, v2Rewriter{pkg: pkg}
	for _, name := range append(names, filepath.Join(dir, "v2_diff_test.go")) {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		switch base := filepath.Base(name); {
		case privateV2File.MatchString(base):
			r.leftOut = append(r.leftOut, base)
		case filepath.Dir(name) == dir:
			files["diff/"+base], err = r.rewrite(base, string(text))
		case strings.HasSuffix(base, "_test.go"):
			files["v2/"+base], err = r.rewrite(base, string(text))
		default:
			err = api.add(base, string(text))
		}
		if err != nil {
			return nil, err
		}
	}
	files["v2/stdsuite_api_test.go"], files["v2/stdsuite_test.go"] = api.file(pkg), v2Glue
	fmt.Println("left out:", strings.Join(r.leftOut, " "))
	return files, nil
}

func borrowedFiles(root string) (map[string]string, error) {
	var imports []string
	for _, pkg := range borrowed {
		imports = append(imports, `"`+pkg+`"`, `"`+borrowedPath(pkg)+`"`)
	}
	files, redirect := map[string]string{}, strings.NewReplacer(imports...)
	for _, pkg := range borrowed {
		names, err := goOutput("list", "-f", `{{join .GoFiles " "}} {{join .EmbedFiles " "}}`, pkg)
		if err != nil {
			return nil, err
		}
		for name := range strings.FieldsSeq(names) {
			content, err := os.ReadFile(filepath.Join(root, "src", pkg, name))
			if err != nil {
				return nil, err
			}
			text := string(content)
			if strings.HasSuffix(name, ".go") {
				text = redirect.Replace(text)
			}
			files[path.Base(pkg)+"/"+name] = text
		}
	}
	return files, nil
}

// A v2API binds each exported name of encoding/json/v2 to the package under test, so the suite does not compile
// if one is missing or has another type. It also repeats the private sentinel errors.
type v2API struct {
	declarations, sentinels strings.Builder
}

func (a *v2API) file(pkg string) string {
	return fmt.Sprintf(`package json

import ("errors"; "io"; "encoding/json/jsontext"; std "encoding/json/v2"; target %q)

%s
var stdsuiteSentinels = map[error]bool{%s}
`, pkg, &a.declarations, &a.sentinels)
}

func (a *v2API) add(name, text string) error {
	s, err := parse(name, text)
	if err != nil {
		return err
	}
	for _, decl := range s.file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil && decl.Name.IsExported() {
				a.addFunc(s, decl)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				a.addSpec(s, spec)
			}
		}
	}
	return nil
}

func (a *v2API) addFunc(s *source, f *ast.FuncDecl) {
	if f.Type.TypeParams == nil {
		signature := s.between(f.Type.Params.Pos(), f.Type.End())
		fmt.Fprintf(&a.declarations, "var %s func%s = target.%[1]s\n", f.Name, signature)
		return
	}
	var arguments []string
	for _, p := range f.Type.Params.List {
		arguments = append(arguments, p.Names[0].Name)
	}
	fmt.Fprintf(&a.declarations, "%s { return target.%s(%s) }\n", s.of(f.Type), f.Name, strings.Join(arguments, ", "))
}

func (a *v2API) addSpec(s *source, spec ast.Spec) {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		if spec.Name.IsExported() {
			fmt.Fprintf(&a.declarations, "type %s = target.%[1]s\nvar _ *std.%[1]s = (*%[1]s)(nil)\n", spec.Name)
		}
	case *ast.ValueSpec:
		switch name := spec.Names[0]; {
		case name.IsExported():
			fmt.Fprintf(&a.declarations, "var %s = target.%[1]s\n", name)
		case len(spec.Values) == 1 && strings.HasPrefix(s.of(spec.Values[0]), "errors.New("):
			fmt.Fprintf(&a.declarations, "var %s\n", s.of(spec))
			fmt.Fprintf(&a.sentinels, "%s: true, ", name)
		}
	}
}
