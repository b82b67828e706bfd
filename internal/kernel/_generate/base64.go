package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/briskjson/json/internal/kernel/generate/lookup"
)

// Both directions follow Muła and Lemire, "Faster Base64 encoding and decoding using AVX2 instructions".
const base64Bytes, base64Letters = 24, 32 // One step takes this many.

// convert emits a loop that steps through the parameters data and dst. The step may jump to "exit".
func convert(read, written uint64, step func(src, dst Register)) {
	src, last := dataBounds(read)
	dst := baseOf("dst")
	JMP(avx2.label("more"))
	avx2.mark("step")
	step(src, dst)
	ADDQ(Imm(read), src)
	ADDQ(Imm(written), dst)
	avx2.mark("more")
	avx2.jumpIf(src, JLE, last, "step")
	avx2.mark("exit")
	storeProgress(src, "data", "read")
	leave()
}

// words returns a vector with v in every 32 bits.
func words(v uint32) Register {
	return avx2.lanes(table(fmt.Sprintf("words_%08x", v), bytes.Repeat(binary.LittleEndian.AppendUint32(nil, v), laneSize/4)))
}

func encodeBase64() {
	const w, upperLane = avx2, base64Bytes - laneSize
	var spread []byte // Each three bytes become two big-endian pairs that share the middle one.
	for first := byte(0); first < base64Bytes; first += 3 {
		i := first - first/(base64Bytes/2)*upperLane
		spread = append(spread, i+1, i, i+2, i+1)
	}
	distances := make([]byte, laneSize) // They lead from a value to its letter, by the class that is worked out below.
	for value, letter := range []byte(lookup.Base64) {
		distances[max(value-51, 0)+min(value/26, 1)] = letter - byte(value)
	}
	order, toLetters := YMM(), w.lanes(table("base64_letters", distances))
	w.move(table("base64_spread", spread), order)
	evenBits, evenShifts, oddBits, oddShifts := words(0x0FC0FC00), words(0x04000040), words(0x003F03F0), words(0x01000010)
	w.pin("\x33", "\x19")
	convert(base64Bytes, base64Letters, func(src, dst Register) {
		v := YMM()
		VINSERTI128(Imm(1), at(src, upperLane), w.lanes(at(src, 0)), v)
		v = w.apply(VPSHUFB, order, v)
		values := w.or(w.apply(VPMULHUW, evenShifts, w.and(evenBits, v)), w.apply(VPMULLW, oddShifts, w.and(oddBits, v)))
		classes := w.apply(VPSUBB, w.apply(VPCMPGTB, w.splat(25), values), w.apply(VPSUBUSB, w.splat(51), values))
		w.move(w.apply(VPADDB, values, w.apply(VPSHUFB, classes, toLetters)), at(dst, 0))
	})
}

func decodeBase64() {
	const w = avx2
	// A low nibble looks up a bit for each high nibble with which it is no letter.
	strangers, rows := make([]byte, laneSize), bytes.Repeat([]byte{1}, laneSize)
	distances := make([]byte, laneSize) // They lead from a letter to its value, by its high nibble. The slash needs one less.
	for c := range byte(0x80) {
		rows[c>>4] = 1 << (c >> 4)
		switch value := strings.IndexByte(lookup.Base64, c); {
		case value < 0:
			strangers[c&15] |= rows[c>>4]
		case c == '/':
			distances[c>>4-1] = byte(value) - c
		default:
			distances[c>>4] = byte(value) - c
		}
	}
	byLow, byHigh := w.lanes(table("base64_strangers", strangers)), w.lanes(table("base64_rows", rows))
	toValues := w.lanes(table("base64_values", distances))
	gather := w.lanes(table("base64_gather", []byte{2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 15: 0}))
	joinLanes := YMM()
	VPMOVZXBD(table("base64_join", []byte{0, 1, 2, 4, 5, 6, 7: 0}), joinLanes)
	w.pin("\x0f", "/")
	convert(base64Letters, base64Bytes, func(src, dst Register) {
		v := w.loadVector(at(src, 0))
		high := w.and(w.splat(0x0F), w.apply(VPSRLW, Imm(4), v))
		VPTEST(w.apply(VPSHUFB, w.and(w.splat(0x0F), v), byLow), w.apply(VPSHUFB, high, byHigh))
		JNZ(w.label("exit"))
		values := w.apply(VPADDB, v, w.apply(VPSHUFB, w.apply(VPADDB, high, w.apply(VPCMPEQB, w.splat('/'), v)), toValues))
		triples := w.apply(VPMADDWD, words(1<<12|1<<16), w.apply(VPMADDUBSW, words(0x01400140), values))
		packed, upper := w.apply(VPERMD, w.apply(VPSHUFB, gather, triples), joinLanes), XMM()
		VMOVDQU(packed.AsX(), at(dst, 0))
		VEXTRACTI128(Imm(1), packed, upper)
		VMOVQ(upper, at(dst, laneSize))
	})
}
