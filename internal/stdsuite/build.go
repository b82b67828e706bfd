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

// build writes the rewritten tests into dir, compiles them, and returns the test binary's path.
// If redirected is set, they test encoding/json under brisk-everywhere in place of pkg.
func build(dir, pkg string, redirected bool) (string, error) {
	if redirected {
		pkg = "encoding/json"
	}
	settings, err := goOutput("env", "GOROOT", "GOVERSION", "GOMOD", "GOFLAGS")
	if err != nil {
		return "", err
	}
	lines := strings.Split(settings, "\n")
	root, version, module, flags := lines[0], lines[1], filepath.Dir(lines[2]), lines[3]
	fmt.Printf("%s: encoding/json tests against %s\n", version, pkg)

	files, err := suiteFiles(filepath.Join(root, "src", "encoding", "json"), pkg)
	if err != nil {
		return "", err
	}
	binary := filepath.Join(dir, "suite.exe")
	args := []string{"test", "-vet=off", "-c", "-o", binary}
	if redirected {
		// The tests of package everywhere build the tool in the same way, and so share the build cache with these.
		if _, err := goOutput("build", "-buildvcs=false", "-o", dir, "github.com/briskjson/json/cmd/brisk-everywhere"); err != nil {
			return "", err
		}
		args = append(args, fmt.Sprintf("-toolexec='%s'", filepath.Join(dir, "brisk-everywhere")))
		files["json/everywhere_test.go"] = redirection
	}
	version = versionNumber.FindString(version)
	files["go.mod"] = fmt.Sprintf("module stdsuite\n\ngo %s\n", version)
	files["go.work"] = fmt.Sprintf("go %s\n\nuse .\nuse %q\n", version, module)
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return "", err
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			return "", err
		}
	}

	// The toolchain is the one that the tests came from, whatever the temporary module would select.
	cmd := exec.Command(filepath.Join(root, "bin", "go"), append(args, "./json")...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	cmd.Env = append(cmd.Environ(), "GOTOOLCHAIN=local", "GOROOT="+root, "GOWORK="+filepath.Join(dir, "go.work"),
		"GOFLAGS="+modFlag.ReplaceAllString(flags, ""))
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("the suite does not compile against %s: %w", pkg, err)
	}
	return binary, nil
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

// suiteFiles returns the Go files of the temporary module by their paths.
func suiteFiles(source, pkg string) (map[string]string, error) {
	// go list applies the build constraints, which choose other files from Go 1.27 on.
	names, err := goOutput("list", "-f", `{{join .TestGoFiles " "}} {{join .XTestGoFiles " "}}`, "encoding/json")
	if err != nil {
		return nil, err
	}
	read := func(name string) (string, error) {
		text, err := os.ReadFile(filepath.Join(source, name))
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
		if files["json/"+name], err = r.rewrite(name, text); err != nil {
			return nil, err
		}
	}
	if r.needsJSONTest {
		if files["jsontest/testcase.go"], err = read("internal/jsontest/testcase.go"); err != nil {
			return nil, err
		}
	}
	files["json/stdsuite_test.go"] = glue(pkg, slices.Sorted(maps.Values(r.standIns)))
	fmt.Println("left out:", strings.Join(r.leftOut, " "))
	return files, nil
}
