package main

import (
	"encoding/binary"
	"fmt"
	"go/ast"
	"go/types"
	"log"
	"strings"
)

// An instruction is a line of assembly whose registers have no numbers yet.
type instruction struct {
	text          func() string
	reads, writes []*register
	label, target string // A line may be a label, and may jump to a target.
	last          bool   // The next line is not reached from this one.
}

// A slot is a parameter or a result.
type slot struct{ offset, size int }

// A routine is a function as far as it has been emitted.
type routine struct {
	name        string
	code        []instruction
	slots       map[string]slot
	frame       int             // Local variables take this many bytes.
	postponed   []func()        // See outOfLine.
	pinned      map[byte]vector // See pin.
	consecutive int             // See consecutiveVectors.
}

var current routine

// assemble returns the text of a declared function.
func assemble(f *ast.FuncDecl, body func()) string {
	current = routine{name: f.Name.Name, slots: map[string]slot{}, pinned: map[byte]vector{}}
	size := layOut(f.Type.Results, (layOut(f.Type.Params, 0)+7)&^7)
	body()
	for i := 0; i < len(current.postponed); i++ { // A part may add more.
		current.postponed[i]()
	}
	allocate(current.code)

	text := fmt.Sprintf("\n// func %s%s\n", f.Name, strings.TrimPrefix(types.ExprString(f.Type), "func"))
	text += fmt.Sprintf("TEXT ·%s(SB), NOSPLIT, $%d-%d\n", f.Name, current.frame, size)
	for _, line := range current.code {
		text += line.text() + "\n"
	}
	return text
}

// layOut places parameters or results from an offset on, and returns their end. go vet checks the outcome.
func layOut(fields *ast.FieldList, offset int) int {
	for _, field := range fields.List {
		size, parts := 8, []string{""}
		switch types.ExprString(field.Type) {
		case "byte", "bool":
			size = 1
		case "string":
			parts = []string{"_base", "_len"}
		case "[]byte":
			parts = []string{"_base", "_len", "_cap"}
		}
		for _, name := range field.Names {
			for _, part := range parts {
				offset = (offset + size - 1) &^ (size - 1)
				current.slots[name.Name+part] = slot{offset, size}
				offset += size
			}
		}
	}
	return offset
}

func slotOf(name string) (move string, place spelling) {
	s, ok := current.slots[name]
	if !ok {
		log.Fatalf("%s has no %s", current.name, name)
	}
	return map[int]string{1: "MOVBU", 8: "MOVD"}[s.size], word("%s+%d(FP)", name, s.offset)
}

func param(name string) gpr {
	move, place := slotOf(name)
	return value(move, place)
}

func store(from operand, result string) {
	move, place := slotOf(result)
	do(move, from, place)
}

func appendLine(line instruction) { current.code = append(current.code, line) }

// build returns an instruction that reads the registers of all its operands.
func build(mnemonic string, operands ...operand) instruction {
	var line instruction
	for _, o := range operands {
		line.reads = append(line.reads, o.spell().registers...)
	}
	line.text = func() string {
		texts := make([]string, len(operands))
		for i, o := range operands {
			texts[i] = o.spell().String()
		}
		return strings.TrimRight(fmt.Sprintf("\t%-7s %s", mnemonic, strings.Join(texts, ", ")), " ")
	}
	return line
}

// do emits an instruction that changes no register.
func do(mnemonic string, operands ...operand) { appendLine(build(mnemonic, operands...)) }

// set emits an instruction that overwrites to.
func set(to operand, mnemonic string, sources ...operand) {
	line := build(mnemonic, append(sources, to)...)
	line.writes = to.spell().registers
	line.reads = line.reads[:len(line.reads)-len(line.writes)]
	appendLine(line)
}

// update emits an instruction whose result also depends on what was in to.
func update(to operand, mnemonic string, sources ...operand) {
	line := build(mnemonic, append(sources, to)...)
	line.writes = to.spell().registers
	appendLine(line)
}

// value returns the result of an instruction in a new general register.
func value(mnemonic string, sources ...operand) gpr {
	r := newGPR()
	set(r, mnemonic, sources...)
	return r
}

// mark places a label.
func mark(label string) {
	appendLine(instruction{label: label, text: func() string { return "\n" + label + ":" }})
}

func branch(label, mnemonic string, operands ...operand) {
	line := build(mnemonic, append(operands, word("%s", label))...)
	line.target, line.last = label, mnemonic == "B"
	appendLine(line)
}

func jump(label string)                 { branch(label, "B") }
func jumpIfZero(r gpr, label string)    { branch(label, "CBZ", r) }
func jumpIfNonzero(r gpr, label string) { branch(label, "CBNZ", r) }

// jumpIf jumps if a and b compare as the condition says: EQ, NE; LT, LE, GE, GT with a sign; LO, LS, HS, HI without.
func jumpIf(a gpr, condition string, b operand, label string) {
	compare(a, b)
	branch(label, "B"+condition)
}

// jumpIfShared jumps if a and b have a bit in common.
func jumpIfShared(a, b gpr, label string) {
	do("TST", b, a)
	branch(label, "BNE")
}

func leave() {
	line := build("RET")
	line.last = true
	appendLine(line)
}

// outOfLine emits rare code after the rest of the routine. It must end with a jump.
func outOfLine(label string, part func()) {
	current.postponed = append(current.postponed, func() {
		mark(label)
		part()
	})
}

var (
	tables    = map[string]bool{}
	tableText strings.Builder
)

// table returns the address of read-only data, a multiple of eight bytes long, which it emits on the first use of its name.
func table(name string, data []byte) gpr {
	if !tables[name] {
		tables[name] = true
		fmt.Fprintf(&tableText, "\nGLOBL %s<>(SB), RODATA|NOPTR, $%d\n", name, len(data))
		for i := 0; i < len(data); i += 8 {
			if bits := binary.LittleEndian.Uint64(data[i:]); bits != 0 {
				fmt.Fprintf(&tableText, "DATA %s<>+%d(SB)/8, $%#016x\n", name, i, bits)
			}
		}
	}
	return value("MOVD", word("$%s<>(SB)", name))
}
