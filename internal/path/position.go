package path

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// A position counts the line ends of a text that arrives in pieces, and the characters after the last one.
type position struct {
	lines, characters int64

	// The first bytes of a character that the last piece has cut are not counted yet.
	cut     [utf8.UTFMax]byte
	cutSize int
}

func (p *position) feed(piece []byte, knownUTF8 bool) {
	if lines := bytes.Count(piece, []byte{'\n'}); lines > 0 {
		*p = position{lines: p.lines + int64(lines)}
		piece = piece[bytes.LastIndexByte(piece, '\n')+1:]
	}
	if piece = p.finishCharacter(piece); len(piece) == 0 {
		return
	}
	whole := WholeCharacters(piece)
	p.cutSize = copy(p.cut[:], piece[whole:])
	if piece = piece[:whole]; knownUTF8 || text.IsUTF8(piece) {
		p.characters += int64(countCharacterStarts(piece))
	} else {
		p.characters += int64(utf8.RuneCountInString(layout.String(piece)))
	}
}

// finishCharacter takes from piece the bytes that continue a cut character, and returns the others.
func (p *position) finishCharacter(piece []byte) []byte {
	for p.cutSize > 0 && len(piece) > 0 {
		p.cut[p.cutSize] = piece[0]
		longer := p.cut[:p.cutSize+1]
		switch {
		case !utf8.FullRune(longer):
			p.cutSize, piece = p.cutSize+1, piece[1:]
		case utf8.Valid(longer):
			p.characters, p.cutSize, piece = p.characters+1, 0, piece[1:]
		default:
			p.characters, p.cutSize = p.characters+int64(p.cutSize), 0
		}
	}
	return piece
}

// WholeCharacters returns the length of text without the start of a character that its end cuts.
func WholeCharacters(text []byte) int {
	for i := max(len(text)-utf8.UTFMax+1, 0); i < len(text); i++ {
		if !utf8.FullRune(text[i:]) {
			return i
		}
	}
	return len(text)
}

// countCharacterStarts counts the bytes that are not of the form 10xxxxxx, four words at a time.
func countCharacterStarts(text []byte) int {
	continuations := func(word []byte) uint64 {
		w := binary.LittleEndian.Uint64(word)
		return w &^ (w << 1) & layout.Highs
	}
	n := len(text)
	for ; len(text) >= 32; text = text[32:] {
		n -= bits.OnesCount64(continuations(text) | continuations(text[8:])>>1 | continuations(text[16:])>>2 | continuations(text[24:])>>3)
	}
	for _, c := range text {
		if !utf8.RuneStart(c) {
			n--
		}
	}
	return n
}
