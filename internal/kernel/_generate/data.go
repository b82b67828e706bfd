package main

import (
	"encoding/binary"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

var tables = map[string]Mem{}

// table returns read-only data, a multiple of eight bytes long, and emits it on the first use of its name.
func table(name string, data []byte) Mem {
	if _, ok := tables[name]; !ok {
		tables[name] = GLOBL(name, RODATA|NOPTR)
		for i := 0; i < len(data); i += 8 {
			DATA(i, U64(binary.LittleEndian.Uint64(data[i:])))
		}
	}
	return tables[name]
}

func at(p Register, offset int) Mem { return Mem{Base: p, Disp: offset} }

// indexed is the place at p + i + offset. A nil i counts as zero.
func indexed(p, i Register, offset int) Mem { return Mem{Base: p, Index: i, Scale: 1, Disp: offset} }
