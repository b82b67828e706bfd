package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// redirected has the signature of each function and method of encoding/json that brisk takes over.
var redirected = map[string]string{
	"Marshal":       "(any) ([]byte, error)",
	"MarshalIndent": "(any, string, string) ([]byte, error)",
	"Unmarshal":     "([]byte, any) (error)",
	"Valid":         "([]byte) (bool)",
	"Compact":       "(*bytes.Buffer, []byte) (error)",
	"Indent":        "(*bytes.Buffer, []byte, string, string) (error)",
	"HTMLEscape":    "(*bytes.Buffer, []byte) ()",
	"NewDecoder":    "(io.Reader) (*Decoder)",
	"NewEncoder":    "(io.Writer) (*Encoder)",

	"Decoder.Buffered":              "() (io.Reader)",
	"Decoder.Decode":                "(any) (error)",
	"Decoder.DisallowUnknownFields": "() ()",
	"Decoder.InputOffset":           "() (int64)",
	"Decoder.More":                  "() (bool)",
	"Decoder.Token":                 "() (Token, error)",
	"Decoder.UseNumber":             "() ()",

	"Encoder.Encode":        "(any) (error)",
	"Encoder.SetEscapeHTML": "(bool) ()",
	"Encoder.SetIndent":     "(string, string) ()",
}

// streamTypes are the types whose values keep the engine that they were made with.
var streamTypes = []string{"Decoder", "Encoder"}

// surprises lists what files have or lack that makes it unsafe to redirect them. Any other new function is
// left as it is: it cannot meet a Decoder or Encoder of brisk's, and its own calls reach the originals.
func surprises(files []*sourceFile) (list []string) {
	missing := slices.Concat(slices.Sorted(maps.Keys(redirected)), streamTypes)
	for _, file := range files {
		for node := range ast.Preorder(file.syntax) {
			var name, surprise string
			switch node := node.(type) {
			case *ast.FuncDecl:
				name, surprise = qualifiedName(node), surpriseOfFunc(node)
			case *ast.TypeSpec:
				name, surprise = node.Name.Name, surpriseOfType(node)
			default:
				continue
			}
			missing = slices.DeleteFunc(missing, func(known string) bool { return known == name })
			if surprise != "" {
				list = append(list, name+" "+surprise)
			}
		}
	}
	for _, name := range missing {
		list = append(list, name+" is missing")
	}
	return list
}

func surpriseOfFunc(decl *ast.FuncDecl) string {
	signature := fmt.Sprintf("(%s) (%s)", typeList(decl.Type.Params), typeList(decl.Type.Results))
	known, ok := redirected[qualifiedName(decl)]
	switch {
	case !ok && decl.Name.IsExported() && (mentionsStream(decl.Type) || decl.Recv != nil && mentionsStream(decl.Recv)):
		return "is new, and works on a Decoder or an Encoder"
	case !ok:
		return ""
	case signature != known || decl.Type.TypeParams != nil:
		return "has another signature"
	case decl.Body == nil || slices.Contains(slices.Concat(namesOf(decl.Recv), namesOf(decl.Type.Params)), "_"):
		return "has no body, or a parameter without a name"
	}
	return ""
}

func surpriseOfType(spec *ast.TypeSpec) string {
	if !slices.Contains(streamTypes, spec.Name.Name) {
		return ""
	}
	structure, ok := spec.Type.(*ast.StructType)
	if !ok || structure.Fields.NumFields() == 0 {
		return "is no struct with fields of its own"
	}
	for _, field := range structure.Fields.List {
		if len(field.Names) == 0 || slices.ContainsFunc(field.Names, (*ast.Ident).IsExported) {
			return "has an embedded or exported field"
		}
	}
	return ""
}

// qualifiedName returns "Name" for a function, and "Type.Name" for a method.
func qualifiedName(decl *ast.FuncDecl) string {
	if decl.Recv == nil {
		return decl.Name.Name
	}
	return strings.TrimPrefix(typeList(decl.Recv), "*") + "." + decl.Name.Name
}

// typeList returns the type of each parameter in fields, with commas between them.
func typeList(fields *ast.FieldList) string {
	if fields == nil {
		return ""
	}
	var list []string
	for _, field := range fields.List {
		list = append(list, slices.Repeat([]string{types.ExprString(field.Type)}, max(len(field.Names), 1))...)
	}
	return strings.Join(list, ", ")
}

// namesOf returns the name of each parameter in fields, which is "_" where it has none.
func namesOf(fields *ast.FieldList) (names []string) {
	if fields == nil {
		return nil
	}
	for _, field := range fields.List {
		if len(field.Names) == 0 {
			names = append(names, "_")
		}
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}

func mentionsStream(node ast.Node) bool {
	return slices.ContainsFunc(references(node), func(name *ast.Ident) bool { return slices.Contains(streamTypes, name.Name) })
}

// references returns the identifiers in node that may refer to a declaration of their own package.
// Those that select from a value or a package are left out, and so are the names of functions, fields and parameters.
func references(node ast.Node) (list []*ast.Ident) {
	excluded := map[ast.Node]bool{}
	for node := range ast.Preorder(node) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			excluded[node.Sel] = true
		case *ast.KeyValueExpr:
			excluded[node.Key] = true
		case *ast.FuncDecl:
			excluded[node.Name] = true
		case *ast.Field:
			for _, name := range node.Names {
				excluded[name] = true
			}
		case *ast.Ident:
			if !excluded[node] {
				list = append(list, node)
			}
		}
	}
	return list
}
