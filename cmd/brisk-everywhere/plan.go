package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/briskjson/json/cmd/brisk-everywhere/internal/patch"
)

// The go command does not know that a main package gains an import, so the user's module need not require brisk, and
// may even be too old for it. Brisk is compiled beforehand, with the same flags, and the steps are given its archives.
//
// The compiler's version stays as it is, or everything would be compiled again. The cache keeps builds apart by a
// marker instead: a flag for the compiler that only the patched packages get, and that the step takes out again.

const (
	planFlag   = "-plan="             // comes before a step's command, and names the file of its plan
	markerFlag = "-brisk-everywhere=" // is followed by a hash of what the step will change
)

// A plan tells the steps of one build what to add.
type plan struct {
	Wrapper []string // the user's own -toolexec, which runs each step after this program

	// Archives has, for each profile that guides the build, the archives of brisk and of all that it imports.
	Archives map[string]map[string]string
	// Mains has the profile of each main package that gains the import.
	Mains map[string]string
	// Displaced lists the packages of brisk that the build has in another version than Archives, which take their place.
	Displaced []string

	Module  *debug.Module // is where Archives come from
	Gcflags *string       // is the user's last value of that flag, which the markers hide in the build information
}

// runPlannedStep runs one step of a build that this program has started.
func runPlannedStep(planFile string, command []string) error {
	text, err := os.ReadFile(planFile)
	if err != nil {
		return err
	}
	var p plan
	if err := json.Unmarshal(text, &p); err != nil {
		return err
	}
	switch tool := toolOf(command); {
	case command[len(command)-1] == "-V=full":
	case tool == "compile":
		command, err = p.compile(command)
	case tool == "link":
		command, err = p.link(command)
	}
	if err != nil {
		return err
	}
	command = slices.Concat(p.Wrapper, command)
	return attached(exec.Command(command[0], command[1:]...)).Run()
}

func (p *plan) compile(command []string) ([]string, error) {
	var marker string
	if i := slices.IndexFunc(command, func(arg string) bool { return strings.HasPrefix(arg, markerFlag) }); i >= 0 {
		marker = command[i]
		command = slices.Delete(command, i, i+1)
	}
	pkg := patch.FlagValue(command, "-p")
	if slices.Contains(p.Displaced, pkg) {
		// This archive is not linked. But it is what the cache knows the importers by, so it must differ with its stand-in.
		return patch.Add(command, fmt.Sprintf("const BriskDisplaced = %q", marker))
	}
	_, gainsImport := p.Mains[stepPackage()]
	gainsImport = gainsImport && pkg == "main"
	if !gainsImport && len(p.Displaced) == 0 {
		return patch.Apply(command)
	}
	config, err := readImportConfig(command)
	if err != nil {
		return nil, err
	}
	p.displace(config)
	if gainsImport {
		config.archives[patch.LibraryPath] = p.archives()[patch.LibraryPath]
		command, err = patch.Add(command, fmt.Sprintf("import _ %q", patch.LibraryPath))
	} else {
		command, err = patch.Apply(command)
	}
	if err != nil {
		return nil, err
	}
	return config.replaceIn(command)
}

func (p *plan) link(command []string) ([]string, error) {
	config, err := readImportConfig(command)
	if err != nil {
		return nil, err
	}
	p.displace(config)
	_, gainsImport := p.Mains[stepPackage()]
	for pkg, archive := range p.archives() {
		if gainsImport && !config.has(pkg) {
			config.archives[pkg] = archive
		}
	}
	err = config.editBuildInfo(func(info *debug.BuildInfo) {
		p.restoreGcflags(info)
		if gainsImport {
			p.addDependency(info)
		}
		if config.has(patch.LibraryPath) {
			markBuild(info)
		}
	})
	if err != nil {
		return nil, err
	}
	return config.replaceIn(command)
}

// archives returns those for the current step. Where main packages differ in their profiles, the go command compiles
// a package once more for each that has one, and calls it "package [main]".
func (p *plan) archives() map[string]string {
	main := stepPackage()
	if _, inBrackets, ok := strings.Cut(main, " ["); ok {
		main = strings.TrimSuffix(inBrackets, "]")
	}
	if profile, ok := p.Mains[main]; ok {
		return p.Archives[profile]
	}
	if len(p.Archives) == 1 {
		for _, only := range p.Archives {
			return only
		}
	}
	return p.Archives[noProfile]
}

func (p *plan) displace(config *importConfig) {
	for _, pkg := range p.Displaced {
		if archive := p.archives()[pkg]; archive != "" && config.has(pkg) {
			config.archives[pkg] = archive
		}
	}
}

func (p *plan) restoreGcflags(info *debug.BuildInfo) {
	switch i := slices.IndexFunc(info.Settings, func(s debug.BuildSetting) bool { return s.Key == "-gcflags" }); {
	case i < 0:
	case p.Gcflags == nil:
		info.Settings = slices.Delete(info.Settings, i, i+1)
	default:
		info.Settings[i].Value = *p.Gcflags
	}
}

// addDependency lists brisk among a program's modules, where audits look for it.
func (p *plan) addDependency(info *debug.BuildInfo) {
	i, found := slices.BinarySearchFunc(info.Deps, patch.ModulePath, func(m *debug.Module, path string) int { return strings.Compare(m.Path, path) })
	switch {
	case info.Main.Path == patch.ModulePath:
	case !found:
		info.Deps = slices.Insert(info.Deps, i, p.Module)
	case len(p.Displaced) > 0:
		info.Deps[i] = p.Module
	}
}
