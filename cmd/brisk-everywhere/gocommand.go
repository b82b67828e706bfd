package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A goCommand is a way to run the go command: in the user's module, or elsewhere with the same toolchain.
type goCommand struct {
	program string
	dir     string   // "" stands for the current folder
	env     []string // is added to this program's
}

func (g goCommand) command(args ...string) *exec.Cmd {
	cmd := exec.Command(g.program, args...)
	cmd.Dir = g.dir
	cmd.Env = append(cmd.Environ(), g.env...)
	return cmd
}

// query runs the go command, and returns the JSON values that it prints. Its messages are shown only if it fails.
func query[T any](g goCommand, args ...string) (values []T, err error) {
	var messages bytes.Buffer
	cmd := g.command(args...)
	cmd.Stderr = &messages
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(append(messages.Bytes(), errorIn(out)...)))
	}
	for dec := json.NewDecoder(bytes.NewReader(out)); dec.More(); {
		var v T
		if err := dec.Decode(&v); err != nil {
			return nil, fmt.Errorf("go %s: %w", args[0], err)
		}
		values = append(values, v)
	}
	return values, nil
}

// errorIn returns the message that go mod download puts into its output, or "".
func errorIn(out []byte) string {
	var result struct{ Error string }
	_ = json.Unmarshal(out, &result) // Any other output has no message.
	return result.Error
}

// goEnvironment is what go env says.
type goEnvironment struct{ GOROOT, GOFLAGS string }

func (g goCommand) environment() (goEnvironment, error) {
	values, err := query[goEnvironment](g, "env", "-json", "GOROOT", "GOFLAGS")
	if err != nil {
		return goEnvironment{}, err
	}
	return values[0], nil
}

// toolchainAt returns the go command of the toolchain in root, which may have been downloaded.
func toolchainAt(root string) goCommand {
	g := goCommand{program: filepath.Join(root, "bin", "go")}
	if os.Getenv("GOROOT") != "" {
		g.env = []string{"GOROOT=" + root}
	}
	return g
}

// elsewhere returns g for a module in dir that is not the user's. Of GOFLAGS, it keeps what is about downloads.
func (g goCommand) elsewhere(dir string, flags goFlags) goCommand {
	g.dir = dir
	goflags := strings.Join(append(flags.only("modcacherw"), "-mod=readonly"), " ")
	g.env = append(slices.Clip(g.env), "GO111MODULE=on", "GOWORK=off", "GOFLAGS="+goflags)
	return g
}

// A listedPackage is what go list says of a package.
type listedPackage struct {
	ImportPath, Name, Dir string
	ForTest               string
	DepOnly               bool
	GoFiles, Imports      []string
	Module                *listedModule
	Error                 *struct{ Err string }
	Export, BuildID       string
}

// A listedModule is what go list and go mod download say of a module.
type listedModule struct {
	Path, Version, Sum, Dir string
	Main                    bool
	Replace                 *listedModule
}

// plainPath returns an import path without the brackets by which go list tells variants of a package apart.
func plainPath(listed string) string {
	path, _, _ := strings.Cut(listed, " [")
	return path
}
