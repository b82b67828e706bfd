package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const childVariable = "BRISK_TEST_RUN_TOOL"

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) != "" {
		main()
	}
	m.Run()
}

// tool runs the command, and returns all its output and its exit status.
func tool(t *testing.T, args ...string) (string, int) {
	t.Helper()
	needGo(t)
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(cmd.Environ(), childVariable+"=1")
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func needGo(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("this test runs other programs")
	}
}

func goOutput(t *testing.T, args ...string) string {
	t.Helper()
	needGo(t)
	out, err := exec.CommandContext(t.Context(), "go", args...).Output()
	if err != nil {
		t.Fatalf("go %s: %v", args, err)
	}
	return strings.TrimSpace(string(out))
}

func toolchainProgram(t *testing.T, name string) string {
	return filepath.Join(goOutput(t, "env", "GOTOOLDIR"), name)
}

// copyPackage copies the files that the compiler gets for pkg, with the first match of old in each replaced.
func copyPackage(t *testing.T, pkg, old, replacement string) (paths []string) {
	t.Helper()
	folder, matched := t.TempDir(), false
	for path := range strings.Lines(goOutput(t, "list", "-f", "{{range .GoFiles}}{{$.Dir}}/{{.}}\n{{end}}", pkg)) {
		path = strings.TrimSpace(path)
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		matched = matched || strings.Contains(string(text), old)
		paths = append(paths, filepath.Join(folder, filepath.Base(path)))
		if err := os.WriteFile(paths[len(paths)-1], []byte(strings.Replace(string(text), old, replacement, 1)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if !matched {
		t.Fatalf("%s lacks %q", pkg, old)
	}
	return paths
}

func TestUsage(t *testing.T) {
	for args, want := range map[string]int{"": 2, "-x": 2, "-h": 0, "--help": 0} {
		if out, status := tool(t, strings.Fields(args)...); out != usage || status != want {
			t.Errorf("%q: status %d, output %s", args, status, out)
		}
	}
}

func TestOnlyTheCompilersVersionChanges(t *testing.T) {
	compile, _ := tool(t, toolchainProgram(t, "compile"), "-V=full")
	want := "^" + regexp.QuoteMeta(goOutput(t, "tool", "compile", "-V=full")) + `\+brisk-everywhere\.[0-9a-f]{64}\n$`
	if !regexp.MustCompile(want).MatchString(compile) {
		t.Errorf("got %q", compile)
	}
	if link, _ := tool(t, toolchainProgram(t, "link"), "-V=full"); strings.TrimSpace(link) != goOutput(t, "tool", "link", "-V=full") {
		t.Errorf("got %q", link)
	}
}

func TestFailuresOfAStepArePassedOn(t *testing.T) {
	if out, status := tool(t, toolchainProgram(t, "compile"), "-no-such-flag"); status != 2 || !strings.Contains(out, "-no-such-flag") {
		t.Errorf("status %d, output %s", status, out)
	}
	if out, status := tool(t, filepath.Join(t.TempDir(), "absent")); status != 1 || !strings.HasPrefix(out, "brisk-everywhere: ") {
		t.Errorf("status %d, output %s", status, out)
	}
}

func TestCompilerIsRecognized(t *testing.T) {
	for command, want := range map[string]bool{
		"/go/compile -p a": true, "compile.exe -V=full": true, "env A=1 /go/compile -p a": true,
		"/go/link -o compile": false, "/compile/asm -p a": false,
	} {
		if isCompiler(strings.Fields(command)) != want {
			t.Errorf("%s: want %v", command, want)
		}
	}
}

func TestOtherPackagesAreLeftAlone(t *testing.T) {
	for _, pkg := range []string{"main", "encoding/json/v2", "example.com/encoding/json", libraryPath + "_test"} {
		args := []string{"compile", "-o", "absent/a.a", "-p", pkg, "absent.go"}
		if got, err := compilerArguments(slices.Clone(args)); err != nil || !slices.Equal(got, args) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestCopiesLieBesideTheOutput(t *testing.T) {
	folder, sources := t.TempDir(), copyPackage(t, "encoding/json", "", "")
	args := slices.Concat([]string{"compile", "-o", filepath.Join(folder, "a.a"), "-p", "encoding/json", "-pack"}, sources, []string{"own_test.go"})
	got, err := compilerArguments(args)
	if err != nil || len(got) != len(args)+1 || slices.Equal(got[:len(args)], args) {
		t.Fatalf("got %q, %v", got, err)
	}
	for i, arg := range got {
		if (i == len(args) || arg != args[i]) && filepath.Dir(arg) != folder {
			t.Errorf("the tool has written %s", arg)
		}
	}
	if entries, _ := os.ReadDir(filepath.Dir(sources[0])); len(entries) != len(sources) {
		t.Errorf("the package's folder has %d files, want %d", len(entries), len(sources))
	}
}

func TestUnknownStandardPackageStopsTheBuild(t *testing.T) {
	const place = "\nfunc NewDecoder("
	for _, c := range []struct{ old, replacement, want string }{
		{place, "\nfunc (d *Decoder) Reset() {}" + place, "Decoder.Reset is new"},
		{place, "\nfunc (Encoder) Flush() {}" + place, "Encoder.Flush is new"},
		{place, "\nfunc Drain(all ...*Decoder) {}" + place, "Drain is new"},
		{place, "\nfunc (n Number) WriteTo(e *Encoder) {}" + place, "Number.WriteTo is new"},
		{place, place + "size int, ", "NewDecoder has another signature"},
		{"Decoder) More(", "Decoder) more(", "Decoder.More is missing"},
		{"func Valid(data ", "func Valid(", "Valid has no body, or a parameter without a name"},
		{"type Decoder struct {", "type Decoder struct { Limit int;", "Decoder has an embedded or exported field"},
		{"type Encoder struct {", "type Encoder struct { io.Writer;", "Encoder has an embedded or exported field"},
		{"type Encoder struct {", "type Encoder = other; type other struct {", "Encoder is no struct"},
		{place, "\n?" + place, "install the tool again"},
	} {
		args := []string{"compile", "-o", filepath.Join(t.TempDir(), "a.a"), "-p", "encoding/json"}
		out, status := tool(t, append(args, copyPackage(t, "encoding/json", c.old, c.replacement)...)...)
		if status != 1 || !strings.Contains(out, c.want) || !strings.Contains(out, "go install "+toolPath) {
			t.Errorf("status %d, output %s, want %s", status, out, c.want)
		}
	}
}

func TestHarmlessNewFunctionCallsTheOriginals(t *testing.T) {
	const (
		added = `func Check(Valid2 []byte, d *other.Decoder) any {return T{Indent: Valid(Valid2), F: Marshal, G: d.Unmarshal}}`
		want  = `{Indent: briskOriginalValid(Valid2), F: briskOriginalMarshal, G: d.Unmarshal}`
	)
	p, err := patchStandard(copyPackage(t, "encoding/json", "\nfunc NewDecoder(", "\n"+added+"\nfunc NewDecoder("))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range p.replaced {
		if strings.Contains(text, want) {
			return
		}
	}
	t.Errorf("no file has %s", want)
}

func TestLibraryMustMatch(t *testing.T) {
	const declaration = "const protocol = " + protocol
	if p, err := patchLibrary(copyPackage(t, libraryPath, declaration, declaration)); err != nil || p.added == "" {
		t.Errorf("got %+v, %v", p, err)
	}
	for _, other := range []string{declaration + "0", ""} {
		_, err := patchLibrary(copyPackage(t, libraryPath, declaration, other))
		if err == nil || !strings.Contains(err.Error(), "does not match") || !strings.Contains(err.Error(), "go install "+toolPath) {
			t.Errorf("%q: got %v", other, err)
		}
	}
}
