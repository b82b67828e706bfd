package patch

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// A standardPackage is what the tool expects of a package of the standard library.
type standardPackage struct {
	path string
	// redirected has the signature of each function and method that brisk takes over.
	redirected map[string]string
	// streamTypes are the types whose values keep the engine that they were made with.
	streamTypes []string
	// addition names the file that the package gains. It declares what the inserted statements call.
	addition string
}

var v1 = &standardPackage{
	path: "encoding/json",
	redirected: map[string]string{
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
	},
	streamTypes: []string{"Decoder", "Encoder"},
	addition:    "v1.go.txt",
}

// MarshalEncode is not among these, since the engine does not write to a jsontext.Encoder.
var v2 = &standardPackage{
	path: "encoding/json/v2",
	redirected: map[string]string{
		"Marshal":         "(any, ...Options) ([]byte, error)",
		"MarshalWrite":    "(io.Writer, any, ...Options) (error)",
		"Unmarshal":       "([]byte, any, ...Options) (error)",
		"UnmarshalRead":   "(io.Reader, any, ...Options) (error)",
		"UnmarshalDecode": "(*jsontext.Decoder, any, ...Options) (error)",
	},
	addition: "v2.go.txt",
}

// surprises lists what files have or lack that makes it unsafe to redirect them. Any other new function is
// left as it is: it cannot meet a Decoder or Encoder of brisk's, and its own calls reach the originals.
func (s *standardPackage) surprises(files []*sourceFile) (list []string) {
	missing := slices.Concat(slices.Sorted(maps.Keys(s.redirected)), s.streamTypes)
	for _, file := range files {
		for node := range ast.Preorder(file.syntax) {
			var name, surprise string
			switch node := node.(type) {
			case *ast.FuncDecl:
				name, surprise = qualifiedName(node), s.surpriseOfFunc(node)
			case *ast.TypeSpec:
				name, surprise = node.Name.Name, s.surpriseOfType(node)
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

func (s *standardPackage) surpriseOfFunc(decl *ast.FuncDecl) string {
	signature := fmt.Sprintf("(%s) (%s)", typeList(decl.Type.Params), typeList(decl.Type.Results))
	known, ok := s.redirected[qualifiedName(decl)]
	switch {
	case !ok && decl.Name.IsExported() && (s.mentionsStream(decl.Type) || decl.Recv != nil && s.mentionsStream(decl.Recv)):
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

func (s *standardPackage) surpriseOfType(spec *ast.TypeSpec) string {
	if !slices.Contains(s.streamTypes, spec.Name.Name) {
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

func (s *standardPackage) mentionsStream(node ast.Node) bool {
	return slices.ContainsFunc(references(node), func(name *ast.Ident) bool { return slices.Contains(s.streamTypes, name.Name) })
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
