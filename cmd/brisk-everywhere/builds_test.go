package main

import (
	"archive/zip"
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/briskjson/json/cmd/brisk-everywhere/internal/patch"
	"github.com/briskjson/json/internal/test/testenv"
)

var (
	builds = flag.Bool("builds", false, "build programs in users' modules, which compiles brisk again")
	matrix = flag.Bool("matrix", false, "build programs in the ways that compile the standard library again, which takes minutes")
)

// A user runs commands in a folder of their own.
type user struct {
	*testing.T
	tool, dir string
	env       []string
}

// newUser skips the test unless its flag is given. The folder has a module that is too old to require brisk.
func newUser(t *testing.T, enabled *bool) user {
	if !*enabled {
		t.Skip("this test needs -builds or -matrix")
	}
	u := user{T: t, tool: testenv.Everywhere(t).Path, dir: t.TempDir(), env: []string{"BRISK_DIR=", "BRISK_EVERYWHERE=", "GOTOOLCHAIN=local"}}
	u.write("go.mod", "module example.com/user\n\ngo 1.20\n")
	u.write("main.go", userProgram)
	return u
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
	fmt.Println("brisk:", string(out), err)
}
`

const (
	onBrisk    = "brisk: true <nil>\n"
	onStandard = "brisk: false <nil>\n"
	userTest   = "package main\n\nfunc Example() {\n\tmain()\n\t// Output: " + onBrisk + "}\n"
	reachLine  = "brisk-everywhere: example.com/user: reached: encoding/json\n"
	mark       = "\tbuild\tbrisk-everywhere=true\n"
)

func (u user) with(env ...string) user {
	u.env = append(u.env[:len(u.env):len(u.env)], env...)
	return u
}

func (u user) write(name, text string) {
	u.Helper()
	path := filepath.Join(u.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		u.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		u.Fatal(err)
	}
}

// require makes the module depend on this checkout, and import one of its packages.
func (u user) require(pkg string) {
	u.write("go.mod", fmt.Sprintf("module example.com/user\n\ngo 1.26\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", patch.ModulePath, testenv.Root(u)))
	u.write("import.go", fmt.Sprintf("package main; import _ %q", pkg))
}

func (u user) try(program string, args ...string) (string, error) {
	cmd := exec.CommandContext(u.Context(), program, args...)
	cmd.Dir = u.dir
	cmd.Env = append(cmd.Environ(), u.env...)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// expect runs a program, and fails unless it succeeds and prints the text.
func (u user) expect(text, program string, args ...string) string {
	u.Helper()
	out, err := u.try(program, args...)
	if err != nil || !strings.Contains(out, text) {
		u.Fatalf("%s %q: want %q, got %v\n%s", filepath.Base(program), args, text, err, out)
	}
	return out
}

// snapshot returns the texts of the user's files.
func (u user) snapshot() map[string]string {
	files, folder := map[string]string{}, os.DirFS(u.dir)
	_ = fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, _ error) error {
		text, _ := fs.ReadFile(folder, name)
		files[name] = string(text)
		return nil
	})
	return files
}

func programIn(dir, name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(dir, name)
}

func TestBuildsNeedNoImportAndChangeNoFile(t *testing.T) {
	u, bin := newUser(t, builds), t.TempDir()
	u.write("main_test.go", userTest)
	u.write("second/main.go", userProgram)
	u.write("library/library.go", "package library")
	before := u.snapshot()

	u.expect(reachLine+onBrisk, u.tool, "run", ".")
	u.expect(onStandard, "go", "run", ".")
	u.expect("example.com/user.test: reached: encoding/json\nok ", u.tool, "test", "./...", "-count", "1")
	if out := u.with("GOBIN="+bin).expect(reachLine, u.tool, "install", "./..."); strings.Count(out, "\n") != 2 {
		t.Errorf("got %s", out)
	}
	u.expect(onBrisk, programIn(bin, "second"))
	u.with("BRISK_EVERYWHERE=off").expect(onStandard, programIn(bin, "user"))
	if info := u.expect(mark, "go", "version", "-m", programIn(bin, "user")); !strings.Contains(info, "\tdep\t"+patch.ModulePath) || strings.Contains(info, markerFlag) {
		t.Errorf("got %s", info)
	}
	if !maps.Equal(u.snapshot(), before) {
		t.Error("the user's files have changed")
	}
}

// Without a package that is patched, only the marker keeps the two kinds of build apart in the cache.
func TestBuildsLeaveTheCacheFitForTheGoCommand(t *testing.T) {
	u := newUser(t, builds)
	u.write("main.go", "package main; func main() {}")
	u.write("library/library_test.go", `package library; import "testing"; func Test(*testing.T) {}`)
	for _, program := range []string{u.tool, "go", u.tool} {
		for _, command := range []string{"build -o out.exe .", "test -c -o out.exe ./library"} {
			u.expect("", program, strings.Fields(command)...)
			if info := u.expect("", "go", "version", "-m", "out.exe"); strings.Contains(info, mark) != (program == u.tool) {
				t.Errorf("%s %s: got %s", program, command, info)
			}
		}
	}
}

func TestBuildsOfTestsThatBriskIsBuiltOn(t *testing.T) {
	u, pkg := newUser(t, builds), patch.ModulePath+"/internal/fault"
	u.expect(pkg+".test: runs without brisk", u.tool, "test", "-C", testenv.Root(t), "-run=^$", pkg)
}

func TestBuildsPassFailuresOn(t *testing.T) {
	u := newUser(t, builds)
	if out, err := u.with("BRISK_DIR="+u.dir).try(u.tool, "build"); err == nil || !strings.Contains(out, "no checkout") {
		t.Errorf("got %v: %s", err, out)
	}
	u.write("broken.go", "package main; var _ = absent")
	if out, err := u.try(u.tool, "build"); err == nil || !strings.Contains(out, "broken.go:1:23: undefined: absent") {
		t.Errorf("got %v: %s", err, out)
	}
}

func TestBuildsInAWorkspaceNameWhatIsNotReached(t *testing.T) {
	u := newUser(t, builds)
	u.write("go.work", "go 1.26\n\nuse (\n.\n./gjson\n./fork\n)\n")
	u.write("gjson/go.mod", "module github.com/tidwall/gjson")
	u.write("gjson/gjson.go", "package gjson")
	u.write("fork/go.mod", "module sigs.k8s.io/json")
	u.write("fork/json.go", fmt.Sprintf("package json; import _ %q", patch.ForkPath))
	u.write("fork/internal/golang/encoding/json/decode.go", "package json")
	u.write("import.go", `package main; import (_ "github.com/tidwall/gjson"; _ "sigs.k8s.io/json")`)
	const line = "reached: encoding/json; not reached: sigs.k8s.io/json (the tool does not know this version's source), github.com/tidwall/gjson\n"
	if out := u.expect(line, u.tool, "run", "-C", "gjson", "example.com/user"); !strings.HasSuffix(out, onBrisk) {
		t.Errorf("got %s", out)
	}
}

// The vendor folder has brisk's root but not package everywhere, so a whole copy takes its place.
func TestBuildsWithVendoring(t *testing.T) {
	u := newUser(t, builds)
	u.require(patch.ModulePath)
	u.expect(onBrisk, u.tool, "run", ".")
	u.expect("", "go", "mod", "vendor")
	before := u.snapshot()
	u.with("GOPROXY=off").expect(onBrisk, u.tool, "run", ".")
	if !maps.Equal(u.snapshot(), before) {
		t.Error("the user's files have changed")
	}
}

func TestBuildsPreferBriskDirToTheModulesVersion(t *testing.T) {
	u := newUser(t, builds)
	u.write("go.mod", fmt.Sprintf("module example.com/user\n\ngo 1.26\n\nrequire %s v0.0.0\n\nreplace %[1]s => ./other\n", patch.ModulePath))
	u.write("other/go.mod", "module "+patch.ModulePath)
	u.write("other/everywhere/everywhere.go", "package everywhere; const protocol = 1; func Active() bool { return false }")
	u.write("import.go", fmt.Sprintf("package main; import %q; func init() { println(everywhere.Active()) }", patch.LibraryPath))
	if out, err := u.try(u.tool, "run", "."); err == nil || !strings.Contains(out, "does not match") {
		t.Errorf("got %v: %s", err, out)
	}
	u.with("BRISK_DIR="+testenv.Root(t)).expect("true\n"+onBrisk, u.tool, "run", ".")
}

func TestBuildsOfAPackageAtAVersion(t *testing.T) {
	u, bin := newUser(t, builds), t.TempDir()
	const module, goMod = "example.com/tool@v1.2.3", "module example.com/tool\n\ngo 1.20\n"
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	for name, text := range map[string]string{"go.mod": goMod, "main.go": userProgram} {
		file, _ := archive.Create(module + "/" + name)
		_, _ = file.Write([]byte(text))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"list": "v1.2.3", "v1.2.3.info": `{"Version":"v1.2.3"}`, "v1.2.3.mod": goMod, "v1.2.3.zip": zipped.String()} {
		u.write("proxy/example.com/tool/@v/"+name, text)
	}
	u = u.with("GOPROXY="+fileURL(u.dir)+"/proxy", "GOSUMDB=off", "GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw "+os.Getenv("GOFLAGS"), "GOBIN="+bin)
	u.expect("example.com/tool: reached", u.tool, "install", module)
	u.expect(onBrisk, programIn(bin, "tool"))
	u.expect("\tmod\texample.com/tool\tv1.2.3", "go", "version", "-m", programIn(bin, "tool"))
	u.expect(onBrisk, u.tool, "run", "example.com/tool@latest")
}

func TestBuildsRunTheUsersToolexec(t *testing.T) {
	u := newUser(t, builds)
	u.write("wrapper/main.go", `package main; import ("os"; "os/exec")
		func main() {
			if os.Getenv("TOOLEXEC_IMPORTPATH") == "example.com/user" { println("wrapped", os.Args[1]) }
			step := exec.Command(os.Args[2], os.Args[3:]...)
			step.Stdout, step.Stderr = os.Stdout, os.Stderr
			if step.Run() != nil { os.Exit(1) }
		}`)
	wrapper := programIn(u.dir, "my wrapper")
	u.expect("", "go", "build", "-o", wrapper, "./wrapper")
	u.expect("wrapped -own", u.tool, "build", "-toolexec", "'"+wrapper+"' -own", "-gcflags=-N")
	u.expect(onBrisk, programIn(u.dir, "user"))
	u.expect("\tbuild\t-gcflags=-N\n", "go", "version", "-m", programIn(u.dir, "user"))
}

func TestMatrixFlags(t *testing.T) {
	u := newUser(t, matrix).with("CGO_ENABLED=1")
	u.write("main_test.go", userTest)
	u.expect(onBrisk, u.tool, "run", "-race", ".")
	u.expect("ok ", u.tool, "test", "-C", testenv.Root(t), "-race", "-vet=off", "./everywhere")
	u.expect(onBrisk, u.tool, "run", "-gcflags=all=-N -l", "-tags=purego", ".")
	u.expect("coverage:", u.tool, "test", "-coverpkg=./...,encoding/json", "-cpuprofile=default.pgo", ".")
	u.expect(onBrisk, u.tool, "run", ".") // It has a profile by now.
}

// copyCheckout returns a folder with the repository's files, but for its hidden ones.
func copyCheckout(t *testing.T) string {
	root, copied := os.DirFS(testenv.Root(t)), fstest.MapFS{}
	_ = fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, _ error) error {
		if text, err := fs.ReadFile(root, name); err == nil && !strings.HasPrefix(name, ".") {
			copied[name] = &fstest.MapFile{Data: text}
		}
		return nil
	})
	checkout := t.TempDir()
	if err := os.CopyFS(checkout, copied); err != nil {
		t.Fatal(err)
	}
	return checkout
}

// Git takes a local repository for brisk's address, and may use no other protocol.
func TestMatrixInstalledFromGit(t *testing.T) {
	u, repository, bin := newUser(t, matrix), copyCheckout(t), t.TempDir()
	for _, command := range []string{"init", "add .", "-c user.name=test -c user.email=test@example.com commit -m all", "tag v1.99.0"} {
		u.expect("", "git", append([]string{"-C", repository}, strings.Fields(command)...)...)
	}
	u = u.with("GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url."+fileURL(repository)+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+patch.ModulePath,
		"GOPROXY=direct", "GOSUMDB=off", "GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw -buildvcs=false "+os.Getenv("GOFLAGS"), "GOBIN="+bin)
	u.expect("", "go", "install", patch.ToolPath+"@v1.99.0")
	check := func() {
		u.expect(reachLine, programIn(bin, "brisk-everywhere"), "build")
		u.expect(onBrisk, programIn(u.dir, "user"))
		u.expect("\tdep\t"+patch.ModulePath+"\tv1.99.0\th1:", "go", "version", "-m", programIn(u.dir, "user"))
	}
	check()

	u.write("import.go", fmt.Sprintf("package main; import brisk %q; var _ = brisk.Valid(nil)", patch.ModulePath))
	u.expect("", "go", "get", patch.ModulePath+"@v1.99.0")
	u.expect(onStandard, "go", "run", ".")
	check()
	u.expect("", "go", "mod", "vendor")
	check()
}

func fileURL(path string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/") }

// The second build has a tool that was built with other flags, another folder for brisk, and an empty cache.
func TestMatrixCrossBuildsGiveTheSameBytes(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("this test runs a program for linux/386")
	}
	first, second := newUser(t, matrix), newUser(t, matrix)
	second.expect("", "go", "build", "-C", copyCheckout(t), "-ldflags=-s", "-o", second.tool, "./cmd/brisk-everywhere")
	var programs [2][]byte
	for i, u := range []user{first, second.with("GOCACHE=" + t.TempDir())} {
		u.with("GOARCH=386").expect(reachLine, u.tool, "build", "-trimpath")
		u.expect(onBrisk, programIn(u.dir, "user"))
		programs[i], _ = os.ReadFile(programIn(u.dir, "user"))
	}
	if !bytes.Equal(programs[0], programs[1]) {
		t.Error("the builds differ")
	}
}

func TestMatrixAsToolexec(t *testing.T) {
	u := newUser(t, matrix)
	toolexec := "-toolexec='" + u.tool + "'"
	if out := u.expect("example.com/user does not import "+patch.LibraryPath, "go", "run", toolexec, "."); !strings.HasSuffix(out, onStandard) {
		t.Errorf("got %s", out)
	}
	u.require(patch.LibraryPath)
	u.expect(onStandard, "go", "run", ".")
	if out := u.expect("", "go", "build", toolexec); out != "" {
		t.Errorf("got %s", out)
	}
	u.expect(onBrisk, programIn(u.dir, "user"))
	u.expect(mark, "go", "version", "-m", programIn(u.dir, "user"))
	u.expect("", "go", "vet", toolexec, ".")
	u.expect("", "go", "mod", "vendor")
	u.expect(onBrisk, "go", "run", toolexec, ".")
	u.expect(onBrisk, u.tool, "run", toolexec, ".")
}
