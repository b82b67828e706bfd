package kernel_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// Short of registers, avo takes those that only AVX-512 has, and a CPU that has them passes every other test.
func TestAVX2BodiesUseNoLaterRegister(t *testing.T) {
	assembly, err := os.ReadFile("kernel_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	routines := strings.Split(string(assembly), "\nTEXT ")[1:]
	if len(routines) == 0 {
		t.Fatal("found no routine")
	}
	later := regexp.MustCompile(`.*\b([XY](1[6-9]|[23]\d)|[ZK]\d+)\b.*`)
	for _, body := range routines {
		if _, narrow, hasTwo := strings.Cut(body, "\navx2_start:"); hasTwo {
			body = narrow
		}
		if line := later.FindString(body); line != "" {
			t.Errorf("an AVX2 body has %q", line)
		}
	}
}
