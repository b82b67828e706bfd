//go:build !purego

package kernel

var names = [...]string{"go", "avx2", "avx512"}

// highestLevel asks the CPU for every feature that the assembly uses, and the system whether it saves
// the registers.
func highestLevel() int {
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

// Grammar checks JSON from a point between two tokens inside a container. last is the punctuation
// before data: ',', ':', '[' for either opener or ']' for a finished value. kinds is the stack of open
// containers, innermost in bit 0 (1 for an object) below a sentinel bit; a container may open only while
// kinds is below ceiling, a power of two of at most 1<<62.
//
// data[:read] is valid, is empty or ends with punctuation, and leaves the stack kindsAfter. Grammar stops at
// the bracket that empties the stack, or before the first block that has an error, goes too deep, or lacks
// Lookahead bytes after it.
//
//go:noescape
func Grammar(data []byte, last byte, kinds, ceiling uint64) (read int, kindsAfter uint64)

// Tokens is Grammar that also lists each token but commas and colons. It stops before a block once
// fewer than BlockSize of its room for them is left; BlockSize <= room <= MaxSpans. Some of the count
// tokens may lie beyond read: see Spans.Within.
//
//go:noescape
func Tokens(data []byte, last byte, kinds, ceiling uint64, out *Spans, room int) (read, count int, kindsAfter uint64)

// Lex is Tokens from any point between two tokens, without a check of their order. It lists commas
// and colons too.
//
//go:noescape
func Lex(data []byte, out *Spans, room int) (read, count int)

// Skim passes whole blocks by their strings and brackets alone, from depth levels inside a container. It stops
// before that container's closer or before the last of so many of its commas, and returns the state there.
// within has bit 0 set after a backslash that escapes, and bit 1 in a string. depth and commas are positive.
//
//go:noescape
func Skim(data []byte, depth, commas int, within uint64) (read, depthAfter, commasAfter int, withinAfter uint64)

// SkipString checks a string from a point inside it that is not within an escape, and returns a later
// such point: at best that of the closing quote. It reads whole blocks only.
//
//go:noescape
func SkipString(data []byte) (read int)

// Unquote decodes a string from a character boundary to a later one, or through its closing quote.
// It may overwrite all of dst.
//
//go:noescape
func Unquote(dst, src []byte) (read, written int, closed bool)

// Quote escapes src up to a character boundary, at best its end. It may overwrite all of dst.
//
//go:noescape
func Quote(dst []byte, src string, escapeHTML bool) (read, written int)
