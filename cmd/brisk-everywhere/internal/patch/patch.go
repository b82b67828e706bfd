// Package patch changes what the compiler sees of the packages that brisk-everywhere redirects, and of brisk itself.
// The changed copies lie in the build's own temporary folder, and keep the files and lines of their originals.
package patch

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The paths of brisk's module, and of two of its packages.
const (
	ModulePath  = "github.com/briskjson/json"
	LibraryPath = ModulePath + "/everywhere"
	ToolPath    = ModulePath + "/cmd/brisk-everywhere"
)

// StandardPaths are the packages of the standard library that are patched.
var StandardPaths = []string{v1.path, v2.path}

// ownSource is all that decides what a patch looks like.
//
//go:embed patch.go known.go kubernetes.go library.go source.go standard.go *.go.txt
var ownSource embed.FS

// ID names this way of patching, for the keys of the build cache. It is a hash of source and not of the executable,
// so it does not depend on where or how the tool was built.
func ID() string {
	hash := sha256.New()
	files, _ := fs.ReadDir(ownSource, ".") // Embedded files can always be read.
	for _, file := range files {
		hash.Write([]byte(ownText(file.Name())))
	}
	return fmt.Sprintf("%.10x", hash.Sum(nil))
}

// ownText returns an embedded file, whatever line ends its checkout had.
func ownText(name string) string {
	text, _ := ownSource.ReadFile(name)
	return string(withoutReturns(text))
}

func withoutReturns(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r"), nil) }

// A patch is what the compiler gets in place of a package's files.
type patch struct {
	replaced map[string]string // This is the new text of files, by their paths.
	added    string            // This is the text of one more file, unless it is empty.
}

// patcherOf returns the function that makes the patch for a package with the given files, or nil if it needs none.
func patcherOf(pkg string, paths []string) func([]*sourceFile) (patch, error) {
	switch {
	case pkg == v1.path:
		return v1.patch
	case pkg == v2.path:
		return v2.patch
	case pkg == ForkPath:
		if version, ok := forkVersions[forkHash(paths)]; ok { // Any other is left as it is, and stops no build.
			return version.patch
		}
	case pkg == LibraryPath:
		return patchEverywhere
	case isEngine(pkg):
		return patchEngine
	}
	return nil
}

// Apply returns the compiler's arguments as they are, unless they are for a package that needs a patch.
// Then it writes the patch's files beside the compiler's output, and returns arguments that name them.
func Apply(args []string) ([]string, error) {
	paths := withoutTests(SourcesIn(args))
	patcher := patcherOf(FlagValue(args, "-p"), paths)
	if patcher == nil {
		return args, nil
	}
	files, err := parseFiles(paths)
	if err != nil {
		return nil, err
	}
	p, err := patcher(files)
	if err != nil {
		return nil, err
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if text, ok := p.replaced[arg]; ok {
			args[i], err = WriteBeside(args, "brisk_"+filepath.Base(arg), text)
			if err != nil {
				return nil, err
			}
		}
	}
	if p.added == "" {
		return args, nil
	}
	added, err := WriteBeside(args, "brisk-everywhere.go", p.added)
	return append(args, added), err
}

// Add returns the compiler's arguments with one more file of the same package, which has the given declarations.
func Add(args []string, declarations string) ([]string, error) {
	file, err := parser.ParseFile(token.NewFileSet(), args[len(args)-1], nil, parser.PackageClauseOnly)
	if err != nil {
		return nil, err
	}
	added, err := WriteBeside(args, "brisk-everywhere-added.go", fmt.Sprintf("package %s\n\n%s\n", file.Name, declarations))
	return append(slices.Clip(args), added), err
}

// withoutTests returns the files that a patch is made from. A package's own tests are its callers, and stay as they are.
func withoutTests(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return strings.HasSuffix(path, "_test.go") })
}

// SourcesIn returns the files at the end of the compiler's arguments.
func SourcesIn(args []string) []string {
	first := len(args)
	for first > 0 && strings.HasSuffix(args[first-1], ".go") {
		first--
	}
	return args[first:]
}

// WriteBeside writes a file into the folder of the output of a step with the given arguments, and returns its path.
// The go command removes that folder after the build, and has the compiler keep its name out of the output.
func WriteBeside(args []string, name, text string) (string, error) {
	output := FlagValue(args, "-o")
	if output == "" {
		return "", errors.New("the step has no -o; run this tool through go build -toolexec")
	}
	path := filepath.Join(filepath.Dir(output), name)
	return path, os.WriteFile(path, []byte(text), 0o666)
}

// FlagValue returns the argument after the first one that is name, or "".
func FlagValue(args []string, name string) string {
	if i := slices.Index(args, name); i >= 0 && i+1 < len(args) {
		return args[i+1]
	}
	return ""
}
