package patch

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func goOutput(t *testing.T, args ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("this test runs the go command")
	}
	out, err := exec.CommandContext(t.Context(), "go", args...).Output()
	if err != nil {
		t.Fatalf("go %s: %v", args, err)
	}
	return strings.TrimSpace(string(out))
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

func parsed(t *testing.T, paths []string) []*sourceFile {
	t.Helper()
	files, err := parseFiles(paths)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestOtherPackagesAreLeftAlone(t *testing.T) {
	for _, pkg := range []string{
		"main", "encoding/json/jsontext", "example.com/encoding/json", LibraryPath + "_test",
		ModulePath + "/internal/std_test", ModulePath + "/internal/test/compat", ModulePath + "/bench", ModulePath + "x/internal/a",
	} {
		args := []string{"compile", "-o", "absent/a.a", "-p", pkg, "absent.go"}
		if got, err := Apply(slices.Clone(args)); err != nil || !slices.Equal(got, args) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestCopiesLieBesideTheOutput(t *testing.T) {
	folder, sources := t.TempDir(), copyPackage(t, "encoding/json", "", "")
	args := slices.Concat([]string{"compile", "-o", filepath.Join(folder, "a.a"), "-p", "encoding/json", "-pack"}, sources, []string{"own_test.go"})
	got, err := Apply(args)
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
		_, err := Apply(append(args, copyPackage(t, "encoding/json", c.old, c.replacement)...))
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "go install "+ToolPath) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestHarmlessNewFunctionCallsTheOriginals(t *testing.T) {
	const (
		added = `func Check(Valid2 []byte, d *other.Decoder) any {return T{Indent: Valid(Valid2), F: Marshal, G: d.Unmarshal}}`
		want  = `{Indent: BriskOriginalValid(Valid2), F: BriskOriginalMarshal, G: d.Unmarshal}`
	)
	p, err := v1.patch(parsed(t, copyPackage(t, "encoding/json", "\nfunc NewDecoder(", "\n"+added+"\nfunc NewDecoder(")))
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
	if p, err := patchEverywhere(parsed(t, copyPackage(t, LibraryPath, declaration, declaration))); err != nil || p.added == "" {
		t.Errorf("got %+v, %v", p, err)
	}
	for _, other := range []string{declaration + "0", ""} {
		_, err := patchEverywhere(parsed(t, copyPackage(t, LibraryPath, declaration, other)))
		if err == nil || !strings.Contains(err.Error(), "does not match") || !strings.Contains(err.Error(), "go install "+ToolPath) {
			t.Errorf("%q: got %v", other, err)
		}
	}
}

func writeFile(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBrisksOwnCallsReachTheOriginals(t *testing.T) {
	const source = `package p; import ("encoding/json"; v2 "encoding/json/v2"; other "example.com/json")
		var _ = []any{json.%[1]sValid, json.Number(""), v2.%[1]sUnmarshal, v2.MarshalEncode, other.Marshal, x.json.Marshal}`
	path := writeFile(t, "a.go", strings.ReplaceAll(source, "%[1]s", ""))
	p, err := patchEngine(parsed(t, []string{path}))
	if want := strings.ReplaceAll(source, "%[1]s", originalPrefix); err != nil || !strings.Contains(p.replaced[path], want) {
		t.Errorf("got %s, %v", p.replaced[path], err)
	}
}

func TestUnknownForkIsLeftAlone(t *testing.T) {
	path := writeFile(t, "decode.go", "this is not even Go")
	args := []string{"compile", "-o", "absent/a.a", "-p", ForkPath, path}
	if got, err := Apply(args); err != nil || !slices.Equal(got, args) || KnowsFork([]string{path}) {
		t.Errorf("got %q, %v", got, err)
	}
}

// A file that the ID left out could change the patches while the cache kept the old archives.
func TestIDCoversTheWholeSource(t *testing.T) {
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), "_test.go") && ownText(entry.Name()) == "" {
			t.Errorf("%s is not embedded", entry.Name())
		}
	}
}
