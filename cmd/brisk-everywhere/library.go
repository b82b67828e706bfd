package main

import (
	"fmt"
	"go/ast"
	"go/types"
)

const (
	libraryPath = "github.com/briskjson/json/everywhere"
	toolPath    = "github.com/briskjson/json/cmd/brisk-everywhere"
)

// protocol numbers what the tool and package everywhere expect of each other: the types in table.go.txt, and
// the call below. That package has a constant of the same name, and both go up when any of this changes.
const protocol = "1"

const libraryAddition = `package everywhere

import "encoding/json"

func init() { install(json.BriskOriginals(), json.BriskRedirect) }
`

// patchLibrary adds the call that sets up package everywhere.
func patchLibrary(paths []string) (patch, error) {
	files, err := parseFiles(paths)
	if err != nil {
		return patch{}, err
	}
	if found := protocolOf(files); found != protocol {
		return patch{}, fmt.Errorf("this tool (protocol %s) does not match the build's %s (protocol %s).\n"+
			"Install the tool that does, by running this in your module:\n\tgo install %s", protocol, libraryPath, found, toolPath)
	}
	return patch{added: libraryAddition}, nil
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
