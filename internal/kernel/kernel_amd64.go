//go:build !purego

package kernel

var names = [...]string{"go", "avx2", "avx512"}

// highestLevel returns the level of the widest kernel that the CPU runs and that GODEBUG leaves on.
func highestLevel(godebug string) int {
	switch {
	case isTurnedOff(godebug, "avx", "avx2", "bmi1", "bmi2", "pclmulqdq", "popcnt"):
		return 0
	case isTurnedOff(godebug, "avx512f", "avx512bw", "avx512vbmi2"):
		return min(levelOfCPU(), 1)
	}
	return levelOfCPU()
}

// levelOfCPU asks the CPU for every feature that the assembly uses, and the system whether it saves
// the registers.
func levelOfCPU() int {
	const (
		pclmulqdq, popcnt  = 1 << 1, 1 << 23        // leaf 1, ECX
		osxsave, avx       = 1 << 27, 1 << 28       // leaf 1, ECX
		bmi1, avx2, bmi2   = 1 << 3, 1 << 5, 1 << 8 // leaf 7, EBX
		avx512F, avx512BW  = 1 << 16, 1 << 30       // leaf 7, EBX
		vbmi2              = 1 << 6                 // leaf 7, ECX
		lzcnt              = 1 << 5                 // leaf 0x80000001, ECX
		ymmState, zmmState = 0x06, 0xE0             // XCR0
	)
	has := func(register, features uint32) bool { return register&features == features }

	lastLeaf, _, _ := cpuid(0)
	_, _, basic := cpuid(1)
	if lastLeaf < 7 || !has(basic, pclmulqdq|popcnt|osxsave|avx) || !has(savedState(), ymmState) {
		return 0
	}
	_, vector, later := cpuid(7)
	_, _, extended := cpuid(0x80000001)
	if !has(vector, bmi1|avx2|bmi2) || !has(extended, lzcnt) {
		return 0
	}
	// VBMI2 also rules out the first CPUs with AVX-512, which lower their clock for it.
	if !has(vector, avx512F|avx512BW) || !has(later, vbmi2) || !has(savedState(), zmmState) {
		return 1
	}
	return 2
}

func cpuid(leaf uint32) (eax, ebx, ecx uint32)

func savedState() (xcr0 uint32)
