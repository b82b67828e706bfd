// Programs measures the CPU time that brisk saves in whole programs. From the repository's root, on a Unix system:
//
//	GOTOOLCHAIN=go1.27.3 go run ./cmd/brisk-everywhere run -C bench/programs . [-only NAME] [-rounds N] [-profile FILE]
//
// It starts each program as a process of its own, in turn with brisk switched off and on, and fails if the results differ.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/briskjson/json/everywhere"
)

// A program is written against published modules and the standard library, never against brisk.
type program struct {
	name   string
	passes int
	start  func() (pass func() any) // A pass returns all that it has seen.
}

var programs = []program{
	{"k8s-typed", 6, typedClient},
	{"k8s-dynamic", 4, dynamicClient},
	{"k8s-strict", 6, typedServer},
	{"k8s-unstructured", 4, unstructuredServer},
	{"rest-v1", 2000, restV1},
	{"rest-v2", 2000, restV2},
	{"huma", 800, humaService},
	{"mcp", 300, toolServer},
}

var (
	rounds  = flag.Int("rounds", 7, "pairs of runs for each program")
	only    = flag.String("only", "", "run only the programs whose name contains this")
	profile = flag.String("profile", "", "compare nothing, but write a CPU profile of the first such program to this file")
	child   = flag.String("child", "", "run this program once, and print its CPU time and a hash of its result")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	chosen := slices.DeleteFunc(programs, func(p program) bool {
		return !strings.Contains(p.name, *only) || *child != "" && p.name != *child
	})
	switch {
	case len(chosen) == 0:
		log.Fatal("no program has such a name")
	case *rounds < 1:
		log.Fatal("-rounds must be at least 1")
	case *child != "" || *profile != "":
		chosen[0].run()
	case !everywhere.Active():
		log.Fatal("brisk is not active: build this with brisk-everywhere, and unset BRISK_EVERYWHERE")
	default:
		compare(chosen)
	}
}

// compare prints the medians of each program's rounds.
func compare(programs []program) {
	fmt.Printf("%-18s%10s%10s%10s\n", "CPU seconds", "off", "on", "speed-up")
	logSum := 0.0
	for _, p := range programs {
		var off, on, ratios []float64
		for range *rounds {
			slow, want := p.spawn("off")
			fast, got := p.spawn("on")
			if got != want {
				log.Fatalf("%s gives another result with brisk", p.name)
			}
			off, on, ratios = append(off, slow), append(on, fast), append(ratios, slow/fast)
		}
		fmt.Printf("%-18s%10.3f%10.3f%10.2f\n", p.name, median(off), median(on), median(ratios))
		logSum += math.Log(median(ratios))
	}
	fmt.Printf("%-38s%10.2f\n", "geometric mean", math.Exp(logSum/float64(len(programs))))
}

// spawn runs p in a new process, with setting as BRISK_EVERYWHERE.
func (p program) spawn(setting string) (seconds float64, hash string) {
	cmd := exec.Command(must(os.Executable()), "-child", p.name)
	cmd.Env, cmd.Stderr = append(os.Environ(), "BRISK_EVERYWHERE="+setting), os.Stderr
	must(fmt.Sscan(string(must(cmd.Output())), &seconds, &hash))
	return seconds, hash
}

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
