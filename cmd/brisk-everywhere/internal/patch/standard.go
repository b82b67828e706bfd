package patch

import (
	"fmt"
	"go/ast"
	"slices"
	"strconv"
	"strings"
)

// originalPrefix starts the name of the copy of a function that never calls brisk.
const originalPrefix = "BriskOriginal"

// patch makes the redirected functions and methods of s ask brisk first.
func (s *standardPackage) patch(files []*sourceFile) (patch, error) {
	if list := s.surprises(files); len(list) > 0 {
		return patch{}, fmt.Errorf("this toolchain's %s is not one that the tool knows:\n\t%s\n"+
			"Build without the tool, or install a later one:\n\tgo install %s@latest", s.path, strings.Join(list, "\n\t"), ToolPath)
	}
	// Each other package that is patched imports this one. So with the ID in it, the cache keeps those apart too.
	p := patch{replaced: map[string]string{}, added: fmt.Sprintf("%s\nconst BriskPatch = %q\n", ownText(s.addition), ID())}
	for _, file := range files {
		if originals := s.redirect(file); len(file.edits) > 0 {
			p.replaced[file.path] = file.edited() + originals
		}
	}
	return p, nil
}

// redirect plans the edits of file, and returns the copies of its redirected functions. With brisk switched
// off, the standard code thus runs under its own names, and not below a wrapper.
func (s *standardPackage) redirect(file *sourceFile) (originals string) {
	// What the standard code has begun, the standard code finishes.
	callOriginals(file)
	for _, name := range references(file.syntax) {
		if s.redirected[name.Name] != "" {
			file.insert(name.Pos(), originalPrefix)
		}
	}
	for node := range ast.Preorder(file.syntax) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if s.redirected[qualifiedName(node)] == "" {
				continue
			}
			if node.Recv == nil {
				originals += file.excerpt(node.Pos(), node.End(), insertion{node.Name.Pos(), originalPrefix})
			}
			// This edit goes first, since a call that is renamed may start at the same place.
			file.edits = slices.Insert(file.edits, 0, insertion{node.Body.Lbrace + 1, firstStatement(node)})
		case *ast.TypeSpec:
			if slices.Contains(s.streamTypes, node.Name.Name) {
				fields := node.Type.(*ast.StructType).Fields.List
				file.insert(fields[len(fields)-1].End(), "; brisk brisk"+node.Name.Name)
			}
		}
	}
	return originals
}

// callOriginals plans the edits that make file use the originals of the redirected functions that it imports.
func callOriginals(file *sourceFile) {
	imported := map[string]*standardPackage{}
	for _, spec := range file.syntax.Imports {
		name := "json"
		if spec.Name != nil {
			name = spec.Name.Name
		}
		for _, s := range []*standardPackage{v1, v2} {
			if spec.Path.Value == strconv.Quote(s.path) {
				imported[name] = s
			}
		}
	}
	for node := range ast.Preorder(file.syntax) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			pkg, _ := selector.X.(*ast.Ident)
			if pkg != nil && imported[pkg.Name] != nil && imported[pkg.Name].redirected[selector.Sel.Name] != "" {
				file.insert(selector.Sel.Pos(), originalPrefix)
			}
		}
	}
}

// firstStatement returns the statement that hands a call of decl to brisk, if that is in charge.
func firstStatement(decl *ast.FuncDecl) string {
	name, parameters := decl.Name.Name, namesOf(decl.Type.Params)
	if strings.HasSuffix(typeList(decl.Type.Params), "...Options") {
		last := &parameters[len(parameters)-1]
		*last = "briskPack(" + *last + ")"
	}
	arguments := strings.Join(parameters, ", ")
	if stream, ok := strings.CutPrefix(name, "New"); ok {
		return fmt.Sprintf(" if brisk := briskCall(brisk%s, %s); brisk.engine != nil { return &%s{brisk: brisk} };", name, arguments, stream)
	}
	condition := "brisk := briskActive(); brisk != nil"
	if name == "UnmarshalDecode" {
		condition = fmt.Sprintf("brisk := briskActiveAt(%s); brisk != nil", parameters[0])
	} else if decl.Recv != nil {
		condition = fmt.Sprintf("brisk := &%s.brisk; brisk.engine != nil", namesOf(decl.Recv)[0])
	}
	if decl.Type.Results == nil {
		return fmt.Sprintf(" if %s { brisk.%s(%s); return };", condition, name, arguments)
	}
	return fmt.Sprintf(" if %s { return brisk.%s(%s) };", condition, name, arguments)
}
