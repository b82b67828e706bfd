package patch

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// protocol numbers what the tool and package everywhere expect of each other: the types in the files *.go.txt, and
// the calls below. That package has a constant of the same name, and both go up when any of this changes.
const protocol = "2"

// isEngine reports whether pkg is one of those that run a redirected call.
func isEngine(pkg string) bool {
	rest, ok := strings.CutPrefix(pkg, ModulePath)
	isInternal := strings.HasPrefix(rest, "/internal/") && !strings.HasPrefix(rest, "/internal/test/")
	return ok && (rest == "" || rest == "/v2" || isInternal) && !strings.HasSuffix(rest, "_test")
}

// patchEngine keeps the calls that brisk makes of the standard library from coming back to brisk.
func patchEngine(files []*sourceFile) (patch, error) {
	p := patch{replaced: map[string]string{}}
	for _, file := range files {
		callOriginals(file)
		if len(file.edits) > 0 {
			p.replaced[file.path] = file.edited()
		}
	}
	return p, nil
}

// patchEverywhere is patchEngine that also adds the calls that set up package everywhere.
func patchEverywhere(files []*sourceFile) (patch, error) {
	if found := protocolOf(files); found != protocol {
		return patch{}, fmt.Errorf("this tool (protocol %s) does not match the build's %s (protocol %s).\n"+
			"Install the tool at the version of brisk that the build uses:\n\tgo install %s@VERSION", protocol, LibraryPath, found, ToolPath)
	}
	p, err := patchEngine(files)
	p.added = `package everywhere; import "encoding/json"; func init() { json.BriskRedirect(currentV1); start() }`
	if slices.ContainsFunc(files, importsV2) {
		p.added = `package everywhere; import ("encoding/json"; v2 "encoding/json/v2")
			func init() { json.BriskRedirect(currentV1); v2.BriskRedirect(currentV2); start() }`
	}
	return p, err
}

func importsV2(file *sourceFile) bool {
	return slices.ContainsFunc(file.syntax.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"`+v2.path+`"` })
}

// protocolOf returns the value of the constant protocol as files spell it.
func protocolOf(files []*sourceFile) string {
	for _, file := range files {
		for node := range ast.Preorder(file.syntax) {
			if spec, ok := node.(*ast.ValueSpec); ok && spec.Names[0].Name == "protocol" && len(spec.Values) == 1 {
				return types.ExprString(spec.Values[0])
			}
		}
	}
	return "unknown"
}
