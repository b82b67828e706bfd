package main

import (
	"fmt"
	"log"
	"slices"
)

// A register stands for one of the CPU's until allocate gives it a number.
type register struct {
	isVector bool
	number   int
}

const unnumbered = -1

type (
	gpr    struct{ *register } // This is a general register.
	vector struct{ *register } // As an operand it has 16 bytes.
)

func newGPR() gpr       { return gpr{&register{number: unnumbered}} }
func newVector() vector { return vector{&register{isVector: true, number: unnumbered}} }

// consecutiveVectors returns neighbouring registers, as loads and lookups with several of them need.
func consecutiveVectors(n int) (list vectors) {
	current.consecutive += n
	for i := range n {
		list = append(list, vector{&register{isVector: true, number: 32 - current.consecutive + i}})
	}
	return list
}

type operand interface{ spell() spelling }

// A spelling is the text of an operand, with %d for the number of each register.
type spelling struct {
	format    string
	registers []*register
}

func (s spelling) String() string {
	numbers := make([]any, len(s.registers))
	for i, r := range s.registers {
		numbers[i] = r.number
	}
	return fmt.Sprintf(s.format, numbers...)
}

// as spells r in another way, such as "V%d.D[1]".
func (r *register) as(format string) spelling { return spelling{format, []*register{r}} }

// word is an operand without registers.
func word(format string, args ...any) spelling { return spelling{format: fmt.Sprintf(format, args...)} }

type (
	imm     int64    // This is a constant in an instruction.
	vectors []vector // They come from consecutiveVectors.
)

var zeroRegister = word("ZR")

func (s spelling) spell() spelling { return s }
func (r gpr) spell() spelling      { return r.as("R%d") }
func (v vector) spell() spelling   { return v.as("V%d.B16") }

func (n imm) spell() spelling {
	if -256 < n && n < 256 {
		return word("$%d", n)
	}
	return word("$%#x", uint64(n))
}

func (list vectors) spell() (s spelling) {
	for _, v := range list {
		s.format += ", V%d.B16"
		s.registers = append(s.registers, v.register)
	}
	s.format = "[" + s.format[len(", "):] + "]"
	return s
}

// up and down shift the second source of an arithmetic or logical instruction.
func (r gpr) up(n int) spelling   { return r.as(fmt.Sprintf("R%%d<<%d", n)) }
func (r gpr) down(n int) spelling { return r.as(fmt.Sprintf("R%%d>>%d", n)) }

func at(p gpr, offset int) spelling { return p.as(fmt.Sprintf("%d(R%%d)", offset)) }

func indexed(p, i gpr) spelling { return spelling{"(R%d)(R%d)", []*register{p.register, i.register}} }

// wordAt is the i-th 8-byte word from p.
func wordAt(p, i gpr) spelling { return spelling{"(R%d)(R%d<<3)", []*register{p.register, i.register}} }

// usable leaves out R18, which belongs to the system, and R27 to R30: the assembler's scratch register,
// the goroutine, the frame pointer and the return address.
func usable(r *register, number int) bool { return r.isVector || number < 27 && number != 18 }

// allocate gives each register the lowest number that none has which is in use at the same time.
func allocate(code []instruction) {
	conflicts := map[*register][]*register{}
	for i, after := range liveAfter(code) {
		for _, written := range code[i].writes {
			for other := range after {
				conflicts[written] = append(conflicts[written], other)
				conflicts[other] = append(conflicts[other], written)
			}
			conflicts[written] = append(conflicts[written], code[i].writes...)
		}
	}
	for _, line := range code {
		for _, r := range line.writes {
			for n := 0; r.number == unnumbered; n++ {
				if n == 32 {
					log.Fatalf("%s runs out of registers at %s", current.name, line.text())
				}
				taken := func(other *register) bool { return other.isVector == r.isVector && other.number == n }
				if usable(r, n) && !slices.ContainsFunc(conflicts[r], taken) {
					r.number = n
				}
			}
		}
	}
}

// liveAfter returns for each instruction the registers whose values may still be read after it.
func liveAfter(code []instruction) []map[*register]bool {
	predecessors, live := make([][]int, len(code)), make([]map[*register]bool, len(code))
	for i, line := range code {
		live[i] = map[*register]bool{}
		if !line.last {
			predecessors[i+1] = append(predecessors[i+1], i)
		}
		if line.target != "" {
			to := slices.IndexFunc(code, func(other instruction) bool { return other.label == line.target })
			predecessors[to] = append(predecessors[to], i)
		}
	}
	var needBefore func(i int, r *register)
	needBefore = func(i int, r *register) {
		if i == 0 {
			log.Fatalf("%s may read a register that it has not written", current.name)
		}
		for _, earlier := range predecessors[i] {
			known := live[earlier][r]
			live[earlier][r] = true
			if !known && !slices.Contains(code[earlier].writes, r) {
				needBefore(earlier, r)
			}
		}
	}
	for i, line := range code {
		for _, r := range line.reads {
			needBefore(i, r)
		}
	}
	return live
}
