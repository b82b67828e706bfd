package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/json/cmd/brisk-everywhere/internal/patch"
)

// A program is a main package of the build.
type program struct {
	*listedPackage
	// uses has the packages that it links, by plainPath. The JSON libraries that only brisk or encoding/json imports
	// are in it too, and direct tells them apart.
	uses   map[string]*listedPackage
	direct map[string]bool
	// profileDir is where -pgo=auto looks for its profile, or "".
	profileDir string
	// clash is the package under test that keeps brisk out of this test binary, or "".
	clash string
}

// programsIn returns the programs that a verb links, given all packages of the build.
func programsIn(verb string, packages []*listedPackage) (programs []*program) {
	byPath := map[string]*listedPackage{}
	for _, pkg := range packages {
		byPath[pkg.ImportPath] = pkg
	}
	for _, pkg := range packages {
		tested, isTest := strings.CutSuffix(pkg.ImportPath, ".test")
		if pkg.Name != "main" || pkg.DepOnly || verb == "test" && !isTest {
			continue
		}
		p := &program{listedPackage: pkg, uses: map[string]*listedPackage{}, direct: map[string]bool{}}
		if verb != "test" || byPath[tested] != nil && byPath[tested].Name == "main" {
			p.profileDir = pkg.Dir
		}
		p.addImports(pkg, byPath)
		programs = append(programs, p)
	}
	return programs
}

func (p *program) addImports(pkg *listedPackage, byPath map[string]*listedPackage) {
	isUsers := !isBrisk(pkg) && !strings.HasPrefix(pkg.ImportPath, "encoding/json")
	for _, listed := range pkg.Imports {
		path, imported := plainPath(listed), byPath[listed]
		p.direct[path] = p.direct[path] || isUsers
		if imported != nil && p.uses[path] == nil {
			p.uses[path] = imported
			p.addImports(imported, byPath)
		}
	}
}

func isBrisk(pkg *listedPackage) bool {
	return pkg.Module != nil && pkg.Module.Path == patch.ModulePath
}

const noProfile = "off"

// profile returns the value of -pgo under which another package is compiled as this program's are.
func (p *program) profile(flags goFlags) (string, error) {
	choice, ok := flags.last("pgo")
	if !ok || choice == "auto" {
		choice = filepath.Join(p.profileDir, "default.pgo")
		if _, err := os.Stat(choice); err != nil || p.profileDir == "" {
			return noProfile, nil
		}
	}
	if choice == noProfile || choice == "" {
		return noProfile, nil
	}
	return filepath.Abs(choice)
}

// unreached lists well-known packages that read or write JSON with code of their own. Each has rules that the engine
// does not match exactly.
var unreached = []string{
	"github.com/anthropics/anthropic-sdk-go/internal/apijson",
	"github.com/aws/aws-sdk-go/private/protocol/json/jsonutil",
	"github.com/aws/smithy-go/encoding/json",
	"github.com/buger/jsonparser",
	"github.com/bytedance/sonic",
	"github.com/francoispqt/gojay",
	"github.com/go-faster/jx",
	"github.com/go-json-experiment/json",
	"github.com/goccy/go-json",
	"github.com/gogo/protobuf/jsonpb",
	"github.com/golang/protobuf/jsonpb",
	"github.com/json-iterator/go",
	"github.com/mailru/easyjson/jlexer",
	"github.com/minio/simdjson-go",
	"github.com/ohler55/ojg/oj",
	"github.com/openai/openai-go/internal/apijson",
	"github.com/openai/openai-go/v2/internal/apijson",
	"github.com/openai/openai-go/v3/internal/apijson",
	"github.com/pkg/json",
	"github.com/pquerna/ffjson/fflib/v1",
	"github.com/segmentio/encoding/json",
	"github.com/tidwall/gjson",
	"github.com/ugorji/go/codec",
	"github.com/valyala/fastjson",
	"github.com/velox-io/json",
	"github.com/wI2L/jettison",
	"google.golang.org/protobuf/encoding/protojson",
	"k8s.io/kube-openapi/pkg/internal/third_party/go-json-experiment/json",
}

// reach returns the line that says which of the program's JSON libraries run on brisk.
func (p *program) reach() string {
	if p.clash != "" {
		return p.ImportPath + ": runs without brisk, which is itself built on " + p.clash
	}
	var reached, others []string
	for _, path := range patch.StandardPaths {
		if p.direct[path] {
			reached = append(reached, path)
		}
	}
	if p.hasKnownFork() {
		reached = append(reached, patch.ForkModule)
	} else if p.uses[patch.ForkModule] != nil {
		others = append(others, unknownFork)
	}
	others = append(others, slices.DeleteFunc(slices.Clone(unreached), func(path string) bool { return p.uses[path] == nil })...)
	line := p.ImportPath + ": uses no JSON library that brisk reaches"
	if len(reached) > 0 {
		line = p.ImportPath + ": reached: " + strings.Join(reached, ", ")
	}
	if len(others) > 0 {
		line += "; not reached: " + strings.Join(others, ", ")
	}
	return line
}

const unknownFork = patch.ForkModule + " (the tool does not know this version's source)"

func (p *program) hasKnownFork() bool {
	fork := p.uses[patch.ForkPath]
	if fork == nil {
		return false
	}
	var paths []string
	for _, name := range fork.GoFiles {
		paths = append(paths, filepath.Join(fork.Dir, name))
	}
	return patch.KnowsFork(paths)
}

// testedAmong returns a package of archives that p has in another form, compiled with its own tests, or else "".
// The linker refuses to mix the two.
func (p *program) testedAmong(archives map[string]string) string {
	for _, pkg := range p.uses {
		if archives[pkg.ForTest] != "" && plainPath(pkg.ImportPath) == pkg.ForTest {
			return pkg.ForTest
		}
	}
	return ""
}
