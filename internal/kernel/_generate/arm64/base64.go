package main

import "github.com/briskjson/json/internal/kernel/generate/lookup"

// Loads and stores that deal bytes out to three or four vectors put each group in one lane, so shifts do the rest.
const base64Bytes, base64Letters = 3 * vectorSize, 4 * vectorSize // One step takes this many.

// convert emits a loop that steps through the parameters data and dst. The step may jump to "exit".
func convert(read, written imm, step func(src gpr, dst spelling)) {
	src, end := bounds("data")
	last, dst := sub(end, read), param("dst_base")
	jump("more")
	mark("step")
	step(src, dst.as("(R%d)"))
	increase(src, read)
	increase(dst, written)
	mark("more")
	jumpIf(src, "LE", last, "step")
	mark("exit")
	storeProgress(src, "data", "read")
	leave()
}

func encodeBase64() {
	alphabet := loadVectors(table("base64_letters", []byte(lookup.Base64)), 4)
	pin(0x3F)
	convert(base64Bytes, base64Letters, func(src gpr, dst spelling) {
		in, out := loadList("VLD3", src, 3), consecutiveVectors(4)
		for i, values := range []vector{
			apply("VUSHR", imm(2), in[0]),
			either(apply("VSHL", imm(4), in[0]), apply("VUSHR", imm(4), in[1])),
			either(apply("VSHL", imm(2), in[1]), apply("VUSHR", imm(6), in[2])),
			in[2],
		} {
			set(out[i], "VTBL", both(values, splat(0x3F)), alphabet)
		}
		do("VST4", out, dst)
	})
}

func decodeBase64() {
	const isLetter, half = 0x80, 0x40
	entries := make([]byte, 2*half)
	for value, letter := range lookup.Base64 {
		entries[letter] = byte(value) | isLetter
	}
	lower, upper := loadVectors(table("base64_lower", entries[:half]), 4), loadVectors(table("base64_upper", entries[half:]), 4)
	pin(0, half, isLetter)
	convert(base64Letters, base64Bytes, func(src gpr, dst spelling) {
		in, out := load(src), consecutiveVectors(3)
		v := in.each(func(c vector) vector {
			return either(lookUp(c, lower...), lookUp(apply("VEOR", splat(half), c), upper...))
		})
		all := both(both(both(v[0], v[1]), both(v[2], v[3])), splat(isLetter))
		jumpIfNonzero(nibbleMask(same(all, splat(0))), "exit")
		for i := range out { // Each keeps the low bits of a value's six, and takes the high ones of the next.
			next := apply("VEOR", splat(isLetter), v[i+1])
			if i < 2 {
				next = apply("VUSHR", imm(4-2*i), next)
			}
			set(out[i], "VORR", apply("VSHL", imm(2+2*i), v[i]), next)
		}
		do("VST3", out, dst)
	})
}
