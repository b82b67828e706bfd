package main

import (
	_ "embed"
	"fmt"
	"go/ast"
	"slices"
	"strings"
)

// table is the file that encoding/json gains. It declares what the inserted statements call.
//
//go:embed table.go.txt
var table string

// originalPrefix starts the name of the copy of a function that never calls brisk.
const originalPrefix = "briskOriginal"

// patchStandard makes the functions of encoding/json, and the methods of its Decoder and Encoder, ask the table.
func patchStandard(paths []string) (patch, error) {
	files, err := parseFiles(paths)
	if err != nil {
		return patch{}, err
	}
	if list := surprises(files); len(list) > 0 {
		return patch{}, fmt.Errorf("this toolchain's encoding/json is not one that the tool knows:\n\t%s\n"+
			"Build without -toolexec, or update github.com/briskjson/json and run:\n\tgo install %s", strings.Join(list, "\n\t"), toolPath)
	}
	p := patch{replaced: map[string]string{}, added: table}
	for _, file := range files {
		if originals := redirect(file); len(file.edits) > 0 {
			p.replaced[file.path] = file.excerpt(file.syntax.FileStart, file.syntax.FileEnd) + originals
		}
	}
	return p, nil
}

// redirect plans the edits of file, and returns the copies of its redirected functions. With brisk switched
// off, the standard code thus runs under its own names, and not below a wrapper.
func redirect(file *sourceFile) (originals string) {
	// What the standard code has begun, the standard code finishes.
	for _, name := range references(file.syntax) {
		if redirected[name.Name] != "" {
			file.insert(name.Pos(), originalPrefix)
		}
	}
	for node := range ast.Preorder(file.syntax) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if redirected[qualifiedName(node)] == "" {
				continue
			}
			if node.Recv == nil {
				originals += file.excerpt(node.Pos(), node.End(), insertion{node.Name.Pos(), originalPrefix})
			}
			// This edit goes first, since a call that is renamed may start at the same place.
			file.edits = slices.Insert(file.edits, 0, insertion{node.Body.Lbrace + 1, firstStatement(node)})
		case *ast.TypeSpec:
			if slices.Contains(streamTypes, node.Name.Name) {
				fields := node.Type.(*ast.StructType).Fields.List
				file.insert(fields[len(fields)-1].End(), "; brisk brisk"+node.Name.Name)
			}
		}
	}
	return originals
}

// firstStatement returns the statement that hands a call of decl to brisk, if that is in charge.
func firstStatement(decl *ast.FuncDecl) string {
	name, arguments := decl.Name.Name, strings.Join(namesOf(decl.Type.Params), ", ")
	engine := "briskActive()"
	if decl.Recv != nil {
		engine = namesOf(decl.Recv)[0] + ".brisk"
	}
	action := fmt.Sprintf("return brisk.%s(%s)", name, arguments)
	if stream, ok := strings.CutPrefix(name, "New"); ok {
		engine = fmt.Sprintf("briskCall(brisk%s, %s)", name, arguments)
		action = fmt.Sprintf("return &%s{brisk: brisk}", stream)
	} else if decl.Type.Results == nil {
		action = fmt.Sprintf("brisk.%s(%s); return", name, arguments)
	}
	return fmt.Sprintf(" if brisk := %s; brisk != nil { %s };", engine, action)
}
