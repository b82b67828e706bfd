package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	privateTestFile = regexp.MustCompile(`(fuzz|fold|bench|tags)_test\.go$`)
	buildLine       = regexp.MustCompile(`(?m)^//go:build.*$`)
	versionNumber   = regexp.MustCompile(`\d+\.\d+(\.\d+|rc\d+)?`)
	modFlag         = regexp.MustCompile(`-mod=[a-z]+`)
)

// A suite is the tests of a standard package, to be run against another.
type suite struct {
	origin, target string
	// files returns the files of the temporary module by their paths.
	files func(root, target string) (map[string]string, error)
	// packages are those of its packages that have tests.
	packages []string
	// uncounted matches the subtests that run but never reach the target.
	uncounted *regexp.Regexp
}

func v1Suite(target string) suite {
	return suite{"encoding/json", target, suiteFiles, []string{"./json"}, regexp.MustCompile(`/v2(/|$)`)}
}

func v2Suite(target string) suite {
	return suite{
		"encoding/json/v2", target, v2SuiteFiles, []string{"./v2", "./diff"},
		regexp.MustCompile(`/v1(/|$)|^TestBenchmarkTestdata/\w+/(En|De)code/`),
	}
}

// build writes the rewritten tests into dir, compiles them, and returns the test binaries' paths.
// If redirected is set, they are built under brisk-everywhere.
func build(dir string, s suite, redirected bool) ([]string, error) {
	settings, err := goOutput("env", "GOROOT", "GOVERSION", "GOMOD", "GOFLAGS")
	if err != nil {
		return nil, err
	}
	lines := strings.Split(settings, "\n")
	root, version, module, flags := lines[0], lines[1], filepath.Dir(lines[2]), lines[3]
	fmt.Printf("%s: %s tests against %s\n", version, s.origin, s.target)

	files, err := s.files(root, s.target)
	if err != nil {
		return nil, err
	}
	binaries := filepath.Join(dir, "binaries") + string(filepath.Separator)
	// The toolchain is the one that the tests came from, whatever the temporary module would select.
	tools := filepath.Join(root, "bin")
	builder := filepath.Join(tools, "go")
	if redirected {
		builder = filepath.Join(dir, "brisk-everywhere.exe")
		if _, err := goOutput("build", "-buildvcs=false", "-o", builder, "github.com/briskjson/json/cmd/brisk-everywhere"); err != nil {
			return nil, err
		}
		for _, pkg := range s.packages {
			files[pkg+"/everywhere_test.go"] = redirection
		}
	}
	version = versionNumber.FindString(version)
	files["go.mod"] = fmt.Sprintf("module stdsuite\n\ngo %s\n", version)
	files["go.work"] = fmt.Sprintf("go %s\n\nuse .\nuse %q\n", version, module)
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return nil, err
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			return nil, err
		}
	}

	cmd := exec.Command(builder, append([]string{"test", "-vet=off", "-c", "-o", binaries}, s.packages...)...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	cmd.Env = append(cmd.Environ(), "GOTOOLCHAIN=local", "GOROOT="+root, "GOWORK="+filepath.Join(dir, "go.work"),
		"PATH="+tools+string(filepath.ListSeparator)+os.Getenv("PATH"), "BRISK_DIR=", "BRISK_EVERYWHERE=", "GOFLAGS="+modFlag.ReplaceAllString(flags, ""))
	if err := cmd.Run(); err != nil {
		return nil, fmt.Errorf("the suite does not compile against %s: %w", s.target, err)
	}
	return filepath.Glob(binaries + "*")
}

func goOutput(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(out), nil
}

// suiteFiles returns the files for the tests of encoding/json.
func suiteFiles(root, pkg string) (map[string]string, error) {
	// go list applies the build constraints, which choose other files from Go 1.27 on.
	names, err := goOutput("list", "-f", `{{join .TestGoFiles " "}} {{join .XTestGoFiles " "}}`, "encoding/json")
	if err != nil {
		return nil, err
	}
	read := func(name string) (string, error) {
		text, err := os.ReadFile(filepath.Join(root, "src", "encoding", "json", name))
		return buildLine.ReplaceAllString(string(text), ""), err
	}
	files := map[string]string{}
	r := rewriter{pkg: pkg, standIns: maps.Clone(standIns)}
	for name := range strings.FieldsSeq(names) {
		if privateTestFile.MatchString(name) {
			r.leftOut = append(r.leftOut, name)
			continue
		}
		text, err := read(name)
		if err != nil {
			return nil, err
		}
		files["json/"+name], err = r.rewrite(name, text)
		if err != nil {
			return nil, err
		}
	}
	if r.needsJSONTest {
		files["jsontest/testcase.go"], err = read("internal/jsontest/testcase.go")
		if err != nil {
			return nil, err
		}
	}
	files["json/stdsuite_test.go"] = glue(pkg, slices.Sorted(maps.Values(r.standIns)))
	fmt.Println("left out:", strings.Join(r.leftOut, " "))
	return files, nil
}
