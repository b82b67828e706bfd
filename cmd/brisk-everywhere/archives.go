package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/json/cmd/brisk-everywhere/internal/patch"
)

// addLibrary compiles brisk for the programs that lack it, enters it in the plan, and returns a hash of all that it adds.
func (b *build) addLibrary(programs []*program) (id string, err error) {
	hash := sha256.New()
	// Go test also compiles main packages that it does not link, and those gain no import.
	_, _ = fmt.Fprintln(hash, patch.ID(), b.flags.only("gcflags"), b.verb == "test")
	var lib library
	if len(programs) > 0 {
		if lib, err = b.findLibrary(); err != nil {
			return "", err
		}
	}
	p := &b.plan
	p.Module, p.Mains, p.Archives = &lib.module, map[string]string{}, map[string]map[string]string{}
	for _, program := range programs {
		if lib.dir == "" && program.uses[patch.LibraryPath] != nil {
			continue
		}
		p.Mains[program.ImportPath], err = program.profile(b.flags)
		if err != nil {
			return "", err
		}
		for path, pkg := range program.uses {
			if lib.dir != "" && isBrisk(pkg) {
				p.Displaced = append(p.Displaced, path)
			}
		}
	}
	p.Displaced = slices.Compact(slices.Sorted(slices.Values(p.Displaced)))
	for _, profile := range slices.Compact(slices.Sorted(maps.Values(p.Mains))) {
		compiled, err := b.compileLibrary(lib, profile)
		if err != nil {
			return "", fmt.Errorf("compiling brisk: %w", err)
		}
		p.Archives[profile] = map[string]string{}
		for _, pkg := range compiled {
			if pkg.Export != "" {
				p.Archives[profile][pkg.ImportPath] = pkg.Export
				_, _ = fmt.Fprintln(hash, pkg.BuildID)
			}
		}
	}
	for _, program := range programs {
		if profile, ok := p.Mains[program.ImportPath]; ok && len(p.Displaced) == 0 {
			program.clash = program.testedAmong(p.Archives[profile])
			if program.clash != "" {
				delete(p.Mains, program.ImportPath)
			}
		}
	}
	err = json.NewEncoder(hash).Encode(p.Module)
	return fmt.Sprintf("%.10x", hash.Sum(nil)), err
}

// compileLibrary compiles package everywhere and the stand-ins for the displaced packages. The packages of the standard
// library that they import get the same keys in the cache as in the verb's own build, and so the same archives.
func (b *build) compileLibrary(lib library, profile string) ([]listedPackage, error) {
	flags, err := b.redirectingFlags(plan{Wrapper: b.plan.Wrapper})
	if err != nil {
		return nil, err
	}
	args := slices.Concat(flags, b.coveringFlags(lib), []string{"-pgo=" + profile, "-deps", "-export", "-json=ImportPath,Export,BuildID", patch.LibraryPath})
	if lib.dir == "" {
		return query[listedPackage](b.module, b.listArguments(args...)...)
	}
	for _, pkg := range b.plan.Displaced {
		if _, err := os.Stat(filepath.Join(lib.dir, strings.TrimPrefix(pkg, patch.ModulePath))); err == nil {
			args = append(args, pkg) // Another version may lack some internal packages.
		}
	}
	args = slices.Concat([]string{"list", "-buildvcs=false"}, b.flags.only(compilingFlags...), args)
	return query[listedPackage](b.toolchain.elsewhere(lib.dir, b.flags), args...)
}

// coveringFlags returns the flags that make brisk's build count the statements of the same packages as the verb's.
func (b *build) coveringFlags(lib library) []string {
	value, ok := b.flags.last("coverpkg")
	if !ok && lib.dir == "" && b.verb != "test" {
		return b.flags.only("cover", "covermode")
	}
	patterns := slices.DeleteFunc(strings.Split(value, ","), func(pattern string) bool {
		return pattern == "" || lib.dir != "" && strings.HasPrefix(pattern, ".")
	})
	if len(patterns) == 0 {
		return nil
	}
	return append(b.flags.only("covermode"), "-coverpkg="+strings.Join(patterns, ","))
}
