package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/briskjson/json/cmd/brisk-everywhere/internal/patch"
)

// A build is one run of a verb.
type build struct {
	verb string
	commandLine
	briskDir string // BRISK_DIR, as a whole path
	scratch  string // a folder that is removed at the end

	user      goCommand // runs the verb
	module    goCommand // sees the modules that the verb does
	toolchain goCommand // is the toolchain that the verb uses, whatever module it runs in

	plan plan
}

// runBuild has the go command run a verb with brisk in each program that it links.
func runBuild(verb string, args []string) (err error) {
	b := &build{verb: verb, commandLine: parseCommandLine(verb, args)}
	if dir := os.Getenv("BRISK_DIR"); dir != "" {
		b.briskDir, err = filepath.Abs(dir)
		if err != nil {
			return err
		}
	}
	if dir, ok := b.flags.last("C"); ok {
		if err := os.Chdir(dir); err != nil {
			return err
		}
	}
	b.scratch, err = os.MkdirTemp("", "brisk-everywhere")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }()
	// A terminal sends its interrupt to the go command too, and this program stays to clean up.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(signals)

	if err := b.findToolchain(); err != nil {
		return err
	}
	flags, err := b.prepare()
	if err != nil {
		return err
	}
	return runWithSignals(attached(b.user.command(slices.Concat([]string{verb}, flags, b.passed)...)), signals)
}

// runWithSignals runs cmd, and passes signals on to it.
func runWithSignals(cmd *exec.Cmd, signals <-chan os.Signal) error {
	if len(signals) > 0 {
		return fmt.Errorf("stopped by a signal: %v", <-signals)
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() {
		for s := range signals {
			_ = cmd.Process.Signal(s) // It may have ended.
		}
	}()
	return cmd.Wait()
}

// findToolchain sets the three go commands, and puts the flags of GOFLAGS before those of the command line.
func (b *build) findToolchain() error {
	b.user = goCommand{program: "go"}
	b.module = b.user
	env, err := b.user.environment()
	if err != nil {
		return err
	}
	defaults, err := splitWords(env.GOFLAGS)
	if err != nil {
		return fmt.Errorf("GOFLAGS: %w", err)
	}
	b.flags = append(parseCommandLine(b.verb, defaults).flags, b.flags...)
	if b.isAtVersion() {
		if err := b.enterVersion(); err != nil {
			return err
		}
		if env, err = b.module.environment(); err != nil {
			return err
		}
		b.user = toolchainAt(env.GOROOT)
	}
	b.toolchain = toolchainAt(env.GOROOT)
	b.toolchain.env = append(slices.Clip(b.toolchain.env), "GOTOOLCHAIN=local")
	return nil
}

// isAtVersion reports whether the verb is for packages at a version, and so ignores the user's module.
func (b *build) isAtVersion() bool {
	return (b.verb == "install" || b.verb == "run") && len(b.packages) > 0 &&
		strings.Contains(b.packages[0], "@") && !filepath.IsAbs(b.packages[0]) && !strings.HasPrefix(b.packages[0], ".")
}

// enterVersion makes a module that requires just the packages at their version, since go list takes no version.
func (b *build) enterVersion() error {
	dir := filepath.Join(b.scratch, "module")
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module brisk-everywhere.invalid\n"), 0o666); err != nil {
		return err
	}
	b.module = b.module.elsewhere(dir, b.flags)
	_, err := query[struct{}](b.module, append([]string{"get"}, b.packages...)...)
	for i, pkg := range b.packages {
		b.packages[i], _, _ = strings.Cut(pkg, "@")
	}
	return err
}

// compilingFlags decide which files a package has, and how it is compiled.
var compilingFlags = []string{"asan", "asmflags", "buildmode", "compiler", "installsuffix", "linkshared", "msan", "p", "race", "tags", "trimpath"}

// listArguments returns the arguments for go list in the modules that the verb sees.
func (b *build) listArguments(args ...string) []string {
	flags := b.flags.only(compilingFlags...)
	if b.module.dir == "" {
		flags = append(flags, b.flags.only("mod", "modcacherw", "modfile", "overlay")...)
	}
	return slices.Concat([]string{"list", "-buildvcs=false", "-pgo=off", "-toolexec="}, flags, args)
}

// prepare says what each program reaches, compiles brisk, and returns the flags that the verb gains.
func (b *build) prepare() ([]string, error) {
	list := []string{"-e", "-deps", fmt.Sprint("-test=", b.verb == "test"), "-json=ImportPath,Name,Dir,ForTest,DepOnly,GoFiles,Imports,Module", "--"}
	packages, err := query[*listedPackage](b.module, b.listArguments(append(list, b.packages...)...)...)
	if err != nil {
		return nil, err
	}
	b.plan.Wrapper, err = b.usersWrapper()
	if err != nil {
		return nil, err
	}
	if value, ok := b.flags.last("gcflags"); ok {
		b.plan.Gcflags = &value
	}
	programs := programsIn(b.verb, packages)
	id, err := b.addLibrary(programs)
	if err != nil {
		return nil, err
	}
	for _, p := range programs {
		warn("%s", p.reach())
	}
	flags, err := b.redirectingFlags(b.plan)
	for _, pkg := range b.plan.Displaced {
		flags = append(flags, b.markingFlag(pkg, id))
	}
	// The fork's patch also depends on a file of another package, which the cache would not see.
	isKnown := slices.ContainsFunc(programs, (*program).hasKnownFork)
	flags = append(flags, b.markingFlag(patch.ForkPath, fmt.Sprint(isKnown)))
	// This pattern matches no package. But the last value of the flag is in the build information of each main
	// package, and so in its key for the cache.
	return append(flags, "-gcflags=brisk-everywhere.invalid="+markerFlag+id), err
}

// usersWrapper returns the user's own -toolexec, unless that is this program.
func (b *build) usersWrapper() ([]string, error) {
	value, _ := b.flags.last("toolexec")
	words, err := splitWords(value)
	if err != nil {
		return nil, fmt.Errorf("-toolexec: %w", err)
	}
	if len(words) > 0 && strings.TrimSuffix(filepath.Base(words[0]), ".exe") == "brisk-everywhere" {
		words = words[1:]
	}
	return words, nil
}

// redirectingFlags writes a plan, and returns the flags that have the go command follow it.
func (b *build) redirectingFlags(p plan) ([]string, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	file := filepath.Join(b.scratch, "plan.json")
	if err := os.WriteFile(file, text, 0o666); err != nil {
		return nil, err
	}
	toolexec, err := joinWords(self, planFlag+file)
	flags := append(b.flags.only("gcflags"), "-toolexec="+toolexec)
	for _, pkg := range patch.StandardPaths {
		flags = append(flags, b.markingFlag(pkg, patch.ID()))
	}
	return flags, err
}

// markingFlag returns the flag that gives one package a marker. Only the last value that matches a package counts,
// so it repeats the user's.
func (b *build) markingFlag(pkg, marker string) string {
	return fmt.Sprintf("-gcflags=%s=%s %s%s", pkg, gcflagsOf(b.flags, pkg), markerFlag, marker)
}

// gcflagsOf returns the flags that the user gives the compiler for a package outside their module.
func gcflagsOf(flags goFlags, pkg string) (found string) {
	isStandard := slices.Contains(patch.StandardPaths, pkg)
	for _, f := range flags {
		pattern, value, _ := strings.Cut(strings.TrimSpace(f.value), "=")
		// A pattern that ends in "/..." also matches what comes before that.
		expression := strings.NewReplacer(`/\.\.\.$`, `(/.*)?$`, `\.\.\.`, `.*`).Replace("^" + regexp.QuoteMeta(strings.TrimSpace(pattern)) + "$")
		if matches, _ := regexp.MatchString(expression, pkg); f.name == "gcflags" && (matches || pattern == "all" || pattern == "std" && isStandard) {
			found = value
		}
	}
	return found
}
