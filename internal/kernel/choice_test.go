package kernel

import (
	"runtime"
	"strings"
	"testing"
)

func TestKernelNameMayBeInAnyCase(t *testing.T) {
	for want, name := range available {
		if got := choose(strings.ToUpper(name)); int(got) != want {
			t.Errorf("%s in upper case gives %s", name, names[got])
		}
	}
}

func TestGODEBUGLowersTheKernel(t *testing.T) {
	full := highestLevel("")
	want := map[string]int{
		"cpu.all=off": 0, "a=1,cpu.all=off,b": 0, "cpu.avx2=on,cpu.all=off": 0, "cpu.all=off,cpu.aes=on": 0, "cpu.all=off,cpu.all=no": 0,
		"cpu.all=off,cpu.all=on": full, "cpu.aes=off": full, "all=off": full, "cpu.all": full,
	}
	if runtime.GOARCH == "amd64" {
		want["cpu.avx2=off"], want["cpu.bmi2=off"], want["cpu.avx=off"] = 0, 0, 0
		want["cpu.avx512f=off"], want["cpu.avx512bw=off"], want["cpu.avx2=off,cpu.avx2=on"] = min(full, 1), min(full, 1), full
	}
	for godebug, level := range want {
		if got := highestLevel(godebug); got != level {
			t.Errorf("GODEBUG=%s gives %s, want %s", godebug, names[got], names[level])
		}
	}
}
