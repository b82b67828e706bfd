package fault

import "bytes"

// A Packing is a format in which files are compressed or archived.
type Packing struct {
	Name    string
	Command string // This shell command writes the content of the file whose name follows it.
}

// packingMarks has the first bytes of packed files. No JSON text starts with any of them.
var packingMarks = [...]struct {
	marks []string
	Packing
}{
	{[]string{"\x1f\x8b"}, Packing{"gzip", "gzip -dc"}},
	{[]string{"\x28\xb5\x2f\xfd"}, zstd},
	{[]string{"BZh"}, Packing{"bzip2", "bzip2 -dc"}},
	{[]string{"\xfd7zX"}, Packing{"xz", "xz -dc"}},
	{[]string{"PK\x03\x04"}, Packing{"zip", "unzip -p"}},
	{[]string{"\x04\x22\x4d\x18"}, Packing{"lz4", "lz4 -dc"}},
	{[]string{"7z\xbc\xaf"}, Packing{"7z", "7z x -so"}},
	{[]string{"Rar!\x1a"}, Packing{"rar", "unrar p -inul"}},
	{[]string{"LZIP\x01"}, Packing{"lzip", "lzip -dc"}},
	{[]string{"\x1f\x9d"}, Packing{"compress", "gzip -dc"}},
	{[]string{"\xff\x06\x00\x00sNaP"}, Packing{"snappy", "snzip -dc"}},
	{[]string{"x\x01", "x\x9c", "x\xda"}, Packing{"zlib", "pigz -dc"}},
}

var zstd = Packing{"zstd", "zstd -dc"}

// PackingOf returns the format of a file that starts with head, if that is a packed one.
// It needs 262 bytes to know tar, and at most 8 for the others.
func PackingOf(head []byte) (_ Packing, isPacked bool) {
	for _, p := range packingMarks {
		if startsWith(head, p.marks...) {
			return p.Packing, true
		}
	}
	const tarMarkAt = 256
	switch {
	case len(head) > 0 && head[0]&0xF0 == 0x50 && startsWith(head[1:], "*M\x18"): // One of the 16 skippable frames.
		return zstd, true
	case len(head) > tarMarkAt && bytes.HasPrefix(head[tarMarkAt:], []byte("\x00ustar")):
		return Packing{"tar", "tar -xOf"}, true
	}
	return Packing{}, false
}
