// Command generate writes the amd64 assembly of package kernel with avo.
//
// Each routine is described once and emitted for AVX-512 and for AVX2:
//
//	vector.go    what differs between the two widths
//	jumps.go     labels, conditional jumps, and code that is set aside
//	masks.go     arithmetic on 64-bit masks, and carries between blocks
//	data.go      constant tables
//	strings.go   which bytes of a block are in strings; SkipString
//	text.go      the loops that pass the middle of a long string
//	escapes.go   which bytes are escaped, and whether rightly
//	brackets.go  the stack of containers
//	order.go     which token may follow which
//	scalars.go   literals and numbers
//	preview.go   the next block and its strings
//	spans.go     where tokens start and end
//	offsets.go   the bits of a mask as a list
//	grammar.go   Grammar, Tokens, Names and Lex, made of the nine above
//	skim.go      Skim and Tidy
//	members.go   SkimMembers
//	plain.go     SkipPlain
//	utf8.go      the UTF-8 check; Verbatim and ValidUTF8
//	copy.go      the loop that copies text up to the next special byte
//	dense.go     resolving all the escapes of a vector at once
//	unquote.go   Unquote
//	last.go      loading fewer bytes than a vector
//	quote.go     Quote
//	base64.go    EncodeBase64 and DecodeBase64, for which AVX2 serves both
//
// In a mask, bit 0 is the block's first byte. Operands are in Go's order, with the destination last.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These equal the constants of package kernel.
const (
	blockSize   = 64
	lookahead   = 8
	maxSpans    = 1024
	maxRun      = 64 << 10
	quoteSlack  = 2*blockSize + 8
	levelAVX512 = 2
)

func main() {
	ConstraintExpr("!purego")
	routine("Grammar", "func(data []byte, last byte, kinds, ceiling uint64) (read int, kindsAfter uint64)", pass{checksOrder: true}.emit)
	routine("Tokens", "func(data []byte, last byte, kinds, ceiling uint64, out *uint16, room int) (read, count int, kindsAfter uint64)",
		pass{checksOrder: true, listsTokens: true}.emit)
	routine("Names", "func(data []byte, last byte, kinds, ceiling uint64, out *uint16, room int) (read, count int, kindsAfter uint64)",
		pass{checksOrder: true, listsNames: true}.emit)
	routine("Lex", "func(data []byte, out *uint16, room int) (read, count int)", pass{listsTokens: true}.emit)
	routine("Skim", "func(data []byte, depth, commas int, within uint64) (read, depthAfter, commasAfter int, withinAfter uint64)", skim)
	routine("SkimMembers", "func(data []byte, size int, last byte, depth int, within uint64) (read, depthAfter int, withinAfter uint64)", skimMembers)
	routine("Tidy", "func(data []byte) (read int)", tidy)
	routine("SkipPlain", "func(data []byte) (read int, within uint64)", skipPlain)
	routine("SkipString", "func(data []byte) (read int)", skipString)
	routine("Verbatim", "func(src []byte) (ok bool)", verbatim)
	routine("ValidUTF8", "func(src []byte) (ok bool)", validUTF8)
	routine("Unquote", "func(dst, src []byte) (read, written int, closed bool)", unquote)
	routine("Quote", "func(dst []byte, src string, escapeHTML bool) (read, written int)", quote)
	narrowRoutine("EncodeBase64", "func(dst, data []byte) (read int)", encodeBase64)
	narrowRoutine("DecodeBase64", "func(dst, data []byte) (read int)", decodeBase64)
	cpuFeatures()
	Generate()
}

// routine emits one function with a body for each width. Choosing here saves a Go wrapper, which
// would be too large to inline.
func routine(name, signature string, body func(width)) {
	TEXT(name, NOSPLIT, signature)
	CMPB(NewDataAddr(Symbol{Name: "·level"}, 0), Imm(levelAVX512))
	JNE(avx2.label("start"))
	for _, w := range []width{avx512, avx2} {
		w.mark("start")
		body(w)
		endBody()
	}
}

// narrowRoutine emits a function whose AVX2 body runs under both kernels.
func narrowRoutine(name, signature string, body func()) {
	TEXT(name, NOSPLIT, signature)
	body()
	endBody()
}

func endBody() {
	for ; len(setAside) > 0; setAside = setAside[1:] {
		setAside[0]()
	}
	clear(pinned)
}

// leave returns from a routine, clearing the vector state that would slow down SSE code.
func leave() {
	VZEROUPPER()
	RET()
}

// param, baseOf and lengthOf load a word of a parameter.
func param(name string) GPVirtual    { return Load(Param(name), GP64()).(GPVirtual) }
func baseOf(name string) GPVirtual   { return Load(Param(name).Base(), GP64()).(GPVirtual) }
func lengthOf(name string) GPVirtual { return Load(Param(name).Len(), GP64()).(GPVirtual) }

// bounds returns the start of a slice or string parameter and the end of its first maxRun bytes.
func bounds(name string) (start, end GPVirtual) {
	start, end = baseOf(name), lengthOf(name)
	limit := GP64()
	MOVL(U32(maxRun), limit.As32())
	CMPQ(end, limit)
	CMOVQHI(limit, end)
	ADDQ(start, end)
	return start, end
}

// dataBounds returns the start of the parameter "data", and the last place within its bounds that has size bytes.
func dataBounds(size uint64) (start, last GPVirtual) {
	start, last = bounds("data")
	SUBQ(Imm(size), last)
	return start, last
}

// storeProgress sets a result to the distance of p from the start of a parameter. It changes p.
func storeProgress(p Register, name, result string) {
	SUBQ(baseOf(name), p)
	Store(p, Return(result))
}

func cpuFeatures() {
	TEXT("cpuid", NOSPLIT, "func(leaf uint32) (eax, ebx, ecx uint32)")
	Load(Param("leaf"), EAX)
	XORL(ECX, ECX)
	CPUID()
	Store(EAX, Return("eax"))
	Store(EBX, Return("ebx"))
	Store(ECX, Return("ecx"))
	RET()

	TEXT("savedState", NOSPLIT, "func() (xcr0 uint32)")
	XORL(ECX, ECX)
	XGETBV()
	Store(EAX, Return("xcr0"))
	RET()
}
