package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/briskjson/json/cmd/brisk-everywhere/internal/patch"
)

// A library is the copy of brisk that a build uses.
type library struct {
	dir    string // This is empty if the user's module provides the copy.
	module debug.Module
}

// checkout returns the library in a folder that has no version.
func checkout(dir string) library {
	return library{dir, debug.Module{Path: patch.ModulePath, Version: "(devel)"}}
}

// findLibrary chooses the checkout in BRISK_DIR, or else the version that the module requires, or else the tool's own.
func (b *build) findLibrary() (library, error) {
	required, provided := b.requiredModule()
	switch {
	case b.briskDir != "" && !isCheckout(b.briskDir):
		return library{}, fmt.Errorf("BRISK_DIR is %s, which is no checkout of %s", b.briskDir, patch.ModulePath)
	case b.briskDir != "" && (provided == "" || !isSameFolder(provided, filepath.Join(b.briskDir, "everywhere"))):
		return checkout(b.briskDir), nil
	case provided != "":
		return library{module: required.built()}, nil
	case required == nil:
		return b.ownLibrary()
	case required.Replace != nil && required.Replace.Version == "":
		return checkout(required.Replace.Dir), nil
	}
	// A vendor folder has only the packages that are imported.
	source := cmp.Or(required.Replace, required)
	return b.download(source.Path, source.Version)
}

// requiredModule returns brisk's module if the user's requires it, and the folder of package everywhere if the
// user's build can import that. It asks for the package second, since -mod=mod would add a requirement for it.
func (b *build) requiredModule() (required *listedModule, provided string) {
	modules, err := query[*listedModule](b.module, b.listArguments("-m", "-json", patch.ModulePath)...)
	if err != nil || len(modules) == 0 {
		return nil, ""
	}
	packages, err := query[listedPackage](b.module, b.listArguments("-e", "-json=Dir,Error", patch.LibraryPath)...)
	if err != nil || len(packages) == 0 || packages[0].Error != nil {
		return modules[0], ""
	}
	return modules[0], packages[0].Dir
}

// built returns m as build information has it.
func (m *listedModule) built() debug.Module {
	built := debug.Module{Path: m.Path, Version: cmp.Or(m.Version, "(devel)"), Sum: m.Sum}
	if m.Replace != nil {
		built.Sum, built.Replace = "", new(m.Replace.built())
	}
	return built
}

// ownLibrary returns the version that this program was installed at, or else the checkout that it was built in.
func (b *build) ownLibrary() (library, error) {
	var source debug.Module
	if info, ok := debug.ReadBuildInfo(); ok {
		source = *cmp.Or(info.Main.Replace, &info.Main)
	}
	_, file, _, _ := runtime.Caller(0)
	if dir := filepath.Join(file, "..", "..", ".."); source.Sum == "" && filepath.IsAbs(dir) && isCheckout(dir) {
		return checkout(dir), nil
	}
	// A checkout that has gone may have left the version of its commit.
	if strings.HasPrefix(source.Version, "v") && !strings.HasSuffix(source.Version, "+dirty") {
		return b.download(source.Path, source.Version)
	}
	return library{}, errors.New("this tool was built from a checkout that it cannot find, and the module does not require brisk.\n" +
		"Set BRISK_DIR to a checkout, or install a released version:\n\tgo install " + patch.ToolPath + "@latest")
}

func (b *build) download(path, version string) (library, error) {
	modules, err := query[listedModule](b.toolchain.elsewhere(b.scratch, b.flags), "mod", "download", "-json", path+"@"+version)
	if err != nil {
		return library{}, fmt.Errorf("%w\nTo use a checkout of brisk instead, set BRISK_DIR", err)
	}
	return library{modules[0].Dir, debug.Module{Path: patch.ModulePath, Version: version, Sum: modules[0].Sum}}, nil
}

func isCheckout(dir string) bool {
	text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	words := strings.Fields(string(text))
	return err == nil && len(words) > 1 && words[1] == patch.ModulePath
}

func isSameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
