package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// isCompiler reports whether command runs the compiler, be it through a further wrapper.
func isCompiler(command []string) bool {
	for _, word := range command {
		if strings.HasPrefix(word, "-") {
			break
		}
		if strings.TrimSuffix(filepath.Base(word), ".exe") == "compile" {
			return true
		}
	}
	return false
}

// printVersion prints the compiler's version with a hash of this program. The go command makes that line
// part of each key in its cache, so builds with the tool, without it and with another version stay apart.
func printVersion(compiler *exec.Cmd) error {
	version, err := compiler.Output()
	if err != nil {
		return err
	}
	path, err := os.Executable()
	if err != nil {
		return err
	}
	self, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	// The hash joins the last word, because only that counts in the version of a development toolchain.
	_, err = fmt.Printf("%s+brisk-everywhere.%x\n", bytes.TrimSpace(version), sha256.Sum256(self))
	return err
}

// A patch is what the compiler gets in place of a package's files.
type patch struct {
	replaced map[string]string // This is the new text of files, by their paths.
	added    string            // This is the text of one more file.
}

// patchers has the function that makes the patch, for each package that needs one.
var patchers = map[string]func(paths []string) (patch, error){
	"encoding/json": patchStandard,
	libraryPath:     patchLibrary,
}

// compilerArguments returns args as they are, unless they compile a package that needs a patch.
// Then it writes the patch's files beside the compiler's output, and returns arguments that name them.
func compilerArguments(args []string) ([]string, error) {
	patcher := patchers[flagValue(args, "-p")]
	if patcher == nil {
		return args, nil
	}
	output := flagValue(args, "-o")
	if output == "" {
		return nil, errors.New("the compiler was run without -o; run this tool through go build -toolexec")
	}
	first := len(args)
	for first > 0 && strings.HasSuffix(args[first-1], ".go") {
		first--
	}
	// A package's own tests are its callers, and stay as they are.
	sources := slices.DeleteFunc(slices.Clone(args[first:]), func(path string) bool { return strings.HasSuffix(path, "_test.go") })
	p, err := patcher(sources)
	if err != nil {
		return nil, err
	}

	// The go command removes this folder after the build, and has the compiler keep its name out of the output.
	folder := filepath.Dir(output)
	args = slices.Clone(args)
	for i := first; i < len(args); i++ {
		if text, ok := p.replaced[args[i]]; ok {
			args[i] = filepath.Join(folder, "brisk_"+filepath.Base(args[i]))
			if err := os.WriteFile(args[i], []byte(text), 0o666); err != nil {
				return nil, err
			}
		}
	}
	added := filepath.Join(folder, "brisk-everywhere.go")
	return append(args, added), os.WriteFile(added, []byte(p.added), 0o666)
}

// flagValue returns the argument after the first one that is name, or "".
func flagValue(args []string, name string) string {
	if i := slices.Index(args, name); i >= 0 && i+1 < len(args) {
		return args[i+1]
	}
	return ""
}
