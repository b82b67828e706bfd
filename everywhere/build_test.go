package everywhere

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
)

// The first build under the tool compiles the standard library anew, and so does each one with flags such as -race.
var matrix = flag.Bool("matrix", false, "also build under the tool with each kind of flag and command, which takes minutes")

// A builder runs the go command with the tool.
type builder struct {
	*testing.T
	toolexec string // This is the flag that names the tool.
	dir      string
	env      []string
}

func newBuilder(t *testing.T) builder {
	if testing.Short() || installed {
		t.Skip("this test runs the go command with the tool")
	}
	// The cache of test results must see that this test depends on the tool's source.
	source := filepath.Join(testenv.Root(t), "cmd", "brisk-everywhere")
	if _, err := os.ReadDir(source); err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	b := builder{T: t, toolexec: fmt.Sprintf("-toolexec='%s'", filepath.Join(folder, "brisk-everywhere"))}
	b.env = []string{stacksVariable + "=" + standardStacks(), "BRISK_EVERYWHERE=", "GOGC=400"}
	b.run("go", "build", "-buildvcs=false", "-o", folder, source)
	return b
}

func newMatrixBuilder(t *testing.T) builder {
	if !*matrix {
		t.Skip("this test needs -matrix")
	}
	return newBuilder(t)
}

func (b builder) with(env ...string) builder {
	b.env = append(env, b.env...)
	return b
}

func (b builder) run(program string, args ...string) string {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), program, args...)
	cmd.Dir = b.dir
	cmd.Env = append(cmd.Environ(), b.env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		b.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// expectTests fails unless out is that of this package's tests with the redirection in place.
func (b builder) expectTests(out string) {
	b.Helper()
	if !strings.Contains(out, "--- PASS: TestStacksKeepTheirFilesAndLines") {
		b.Errorf("the tests that need the tool have not run:\n%s", out)
	}
}

func TestUnderTheTool(t *testing.T) {
	b := newBuilder(t)
	b.expectTests(b.run("go", "test", b.toolexec, "-vet=off", "-v", "."))
}

func TestMatrixRace(t *testing.T) {
	b := newMatrixBuilder(t).with("CGO_ENABLED=1")
	b.expectTests(b.run("go", "test", b.toolexec, "-vet=off", "-v", "-race", "."))
}

func TestMatrixCover(t *testing.T) {
	b := newMatrixBuilder(t)
	b.expectTests(b.run("go", "test", b.toolexec, "-vet=off", "-v", "-cover", "-coverpkg=.,encoding/json", "."))
}

// The second build has another folder for the tool, and an empty cache.
func TestMatrixCrossBuildsGiveTheSameBytes(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("this test runs a program for linux/386")
	}
	var programs [2][]byte
	for i, env := range [][]string{{"GOARCH=386"}, {"GOARCH=386", "GOCACHE=" + t.TempDir()}} {
		b, path := newMatrixBuilder(t).with(env...), filepath.Join(t.TempDir(), "tests")
		b.run("go", "test", b.toolexec, "-vet=off", "-trimpath", "-c", "-o", path, ".")
		b.expectTests(b.run(path, "-test.v"))
		programs[i], _ = os.ReadFile(path)
	}
	if len(programs[0]) == 0 || !bytes.Equal(programs[0], programs[1]) {
		t.Error("the builds differ")
	}
}

// userProgram prints whether brisk is above its method.
const userProgram = `package main

import (
	"encoding/json"
	"fmt"
	"runtime/debug"
	"strings"
)

type spy struct{}

func (spy) MarshalJSON() ([]byte, error) {
	return json.Marshal(strings.Contains(string(debug.Stack()), "briskjson/json/internal"))
}

func main() {
	out, err := json.Marshal(spy{})
	fmt.Println(string(out), err)
}
`

func TestMatrixCommandsInAUsersModule(t *testing.T) {
	b := newMatrixBuilder(t)
	b.dir = t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(b.dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(want bool, program string, args ...string) {
		t.Helper()
		if got := b.run(program, args...); got != fmt.Sprintln(want, nil) {
			t.Errorf("%s %s: got %s", program, args, got)
		}
	}
	const module = "github.com/briskjson/json"
	write("go.mod", fmt.Sprintf("module user\ngo 1.26\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module, testenv.Root(t)))
	write("main.go", userProgram)
	expect(false, "go", "run", b.toolexec, ".")

	write("import.go", `package main; import _ "`+module+`/everywhere"`)
	expect(false, "go", "run", ".")
	expect(true, "go", "run", b.toolexec, ".")
	b.run("go", "vet", b.toolexec, ".")
	b.with("GOBIN="+b.dir).run("go", "install", b.toolexec, ".")
	expect(true, filepath.Join(b.dir, "user"))

	b.run("go", "mod", "vendor")
	expect(true, "go", "run", b.toolexec, "-mod=vendor", ".")
}
