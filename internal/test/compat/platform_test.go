package compat

import (
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	brisk "github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
)

func TestKernelNamesTheOneInUse(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		if !strings.HasSuffix(t.Name(), "/"+brisk.Kernel()) {
			t.Errorf("Kernel() = %q", brisk.Kernel())
		}
	})
}

// askedKernel returns the kernel that the environment names. It skips the test if GODEBUG has a say too.
func askedKernel(t *testing.T) string {
	t.Helper()
	if strings.Contains(os.Getenv("GODEBUG"), "cpu.") {
		t.Skip("GODEBUG sets CPU features")
	}
	return strings.ToLower(os.Getenv("BRISK_KERNEL"))
}

// The operating system's list of CPU features is independent of our own detection.
func TestKernelIsAVectorOneWhereTheCPUHasIt(t *testing.T) {
	info, err := os.ReadFile("/proc/cpuinfo")
	features := strings.Fields(string(info))
	if err != nil || runtime.GOARCH != "amd64" || !slices.Contains(features, "avx2") || !slices.Contains(features, "bmi2") {
		t.Skip("no vector unit is known of")
	}
	wantGo := !hasAssembly || askedKernel(t) == "go"
	if (brisk.Kernel() == "go") != wantGo || askedKernel(t) == "avx2" && brisk.Kernel() == "avx512" {
		t.Errorf("Kernel() = %q with BRISK_KERNEL=%q", brisk.Kernel(), os.Getenv("BRISK_KERNEL"))
	}
}

func TestKernelIsNEONOnEveryARM64(t *testing.T) {
	want := runtime.GOARCH == "arm64" && hasAssembly && askedKernel(t) != "go"
	if (brisk.Kernel() == "neon") != want {
		t.Errorf("Kernel() = %q on %s with BRISK_KERNEL=%q", brisk.Kernel(), runtime.GOARCH, os.Getenv("BRISK_KERNEL"))
	}
}

// mayUseUnsafe admits layout, and two places outside the library: the glue for the toolchain's tests,
// and the benchmark's codecs for jsoniter, whose interface demands it.
func mayUseUnsafe(path string) bool {
	return strings.HasPrefix(path, "internal/layout/") || strings.HasPrefix(path, "internal/test/stdsuite/") || path == "bench/codec.go"
}

// Runtime internals are what break with a new Go release.
func TestPlatformUsesNoRuntimeInternals(t *testing.T) {
	root := os.DirFS(testenv.Root(t))
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, path)
		for line := range strings.Lines(string(source)) {
			line = strings.TrimSpace(strings.TrimPrefix(line, "import"))
			if strings.HasPrefix(line, "//go:linkname") || line == `"C"` ||
				line == `"unsafe"` && !mayUseUnsafe(path) {
				t.Errorf("%s: %s", path, line)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
