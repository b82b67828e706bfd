// Stdsuite runs the toolchain's own encoding/json tests against the root package.
//
//	go run ./internal/test/stdsuite [-v] [-keep] [-v2] [-package IMPORT_PATH | -everywhere]
//
// With -v2 the tests of encoding/json/v2 run against the folder v2 of the package. That needs Go 1.27.
// With -everywhere either suite runs against the standard package itself, as the command brisk-everywhere redirects it.
//
// The tests are read from GOROOT on every run and rewritten in a temporary module. Fuzz tests, benchmarks and
// tests of private helpers are left out. Each top-level test runs in its own process, so one crash costs one test.
// The last line is "passed=N failed=M". The exit status is 1 if a test failed, and 2 if the suite did not build.
package main

import (
	"flag"
	"fmt"
	"os"
)

var (
	target     = flag.String("package", "github.com/briskjson/json", "the package to test, which the current module provides or requires")
	verbose    = flag.Bool("v", false, "print the output of failed tests")
	everywhere = flag.Bool("everywhere", false, "test the standard package as brisk-everywhere redirects it")
	v2         = flag.Bool("v2", false, "run the tests of encoding/json/v2 against the package's folder v2")
	keep       = flag.Bool("keep", false, "keep the temporary module")
)

func main() {
	flag.Parse()
	total, err := buildAndRun()
	if err != nil {
		fmt.Fprintln(os.Stderr, "stdsuite:", err)
		fmt.Println("passed=0 failed=1")
		os.Exit(2)
	}
	fmt.Printf("subtests: passed=%d failed=%d; top-level skipped=%d\n", total.subtestsPassed, total.subtestsFailed, total.skipped)
	fmt.Printf("passed=%d failed=%d\n", total.passed, total.failed)
	if total.failed > 0 || total.passed == 0 {
		os.Exit(1)
	}
}

func buildAndRun() (tally, error) {
	s := v1Suite(*target)
	switch {
	case *v2 && *everywhere:
		s = v2Suite("encoding/json/v2")
	case *v2:
		s = v2Suite(*target + "/v2")
	case *everywhere:
		s = v1Suite("encoding/json")
	}
	dir, err := os.MkdirTemp("", "stdsuite")
	if err != nil {
		return tally{}, err
	}
	if *keep {
		fmt.Println("work dir:", dir)
	} else {
		defer func() { _ = os.RemoveAll(dir) }()
	}
	binaries, err := build(dir, s, *everywhere)
	if err != nil {
		return tally{}, err
	}
	var total tally
	for _, binary := range binaries {
		if err := total.runEach(binary, s.uncounted); err != nil {
			return tally{}, err
		}
	}
	return total, nil
}
