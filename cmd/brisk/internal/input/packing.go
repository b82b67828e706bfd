package input

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// The packed formats that are read.
const (
	Gzip  = "gzip"
	Zstd  = "zstd"
	Bzip2 = "bzip2"
)

// packings has the first bytes of packed files. Those that are not read are worth a better message than one about these bytes.
var packings = [...]struct{ magic, name, command string }{
	{"\x1f\x8b", Gzip, "gzip -dc"},
	{"\x28\xb5\x2f\xfd", Zstd, "zstd -dc"},
	{"BZh", Bzip2, "bzip2 -dc"},
	{"\xfd7zX", "xz", "xz -dc"},
	{"PK\x03\x04", "zip", "unzip -p"},
	{"\x04\x22\x4d\x18", "lz4", "lz4 -dc"},
	{"7z\xbc\xaf", "7z", "7z x -so"},
	{"Rar!\x1a", "rar", "unrar p -inul"},
	{"LZIP\x01", "lzip", "lzip -dc"},
	{"\x1f\x9d", "compress", "gzip -dc"},
	{"\xff\x06\x00\x00sNaP", "snappy", "snzip -dc"},
}

// packingOf names the format that r starts with, and the command that unpacks it.
func packingOf(r *bufio.Reader) (name, command string) {
	for _, p := range packings {
		if startsWith(r, p.magic) {
			return p.name, p.command
		}
	}
	for first := byte(0x50); first <= 0x5F; first++ { // These start a skippable frame, as pzstd writes it.
		if startsWith(r, string([]byte{first})+"*M\x18") {
			return Zstd, "zstd -dc"
		}
	}
	// The mark of tar comes too late to wait for.
	const tarMarkAt = 257
	if head, _ := r.Peek(r.Buffered()); len(head) > tarMarkAt && bytes.HasPrefix(head[tarMarkAt-1:], []byte("\x00ustar")) {
		return "tar", "tar -xOf"
	}
	return "", ""
}

// unpack returns the bytes inside a packed file, or else those of the file itself, and notes the packing in form.
func unpack(file *bufio.Reader, form *Form, maxWindow int) (*bufio.Reader, error) {
	var unpacked io.Reader
	name, command := packingOf(file)
	switch name {
	case "":
		return file, nil
	case Gzip:
		member, err := gzip.NewReader(file)
		if err != nil {
			return nil, unpackingError(name, err)
		}
		form.GzipName, form.GzipComment = member.Name, member.Comment
		unpacked = &gzipReader{packed: file, member: member}
	case Zstd:
		const usualWindow = 128 << 20 // what zstd itself accepts without being told
		// Without concurrency the decoder starts no goroutine, and so needs no Close.
		frames, err := zstd.NewReader(file, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(uint64(max(maxWindow, usualWindow))))
		if err != nil {
			return nil, err
		}
		unpacked = frames
	case Bzip2:
		unpacked = bzip2.NewReader(file)
	default:
		return nil, fmt.Errorf("the file is packed with %s; pipe it in with '%s FILE'", name, command)
	}
	form.Packing = name
	inner := bufio.NewReader(&firmReader{source: unpacked, packing: name})
	if innerName, command := packingOf(inner); innerName != "" {
		return nil, fmt.Errorf("inside its %s the file is packed with %s; unpack both, the second with '%s FILE'", name, innerName, command)
	}
	return inner, nil
}

// A firmReader repeats its first error, which a look at the first bytes would otherwise use up.
type firmReader struct {
	source  io.Reader
	packing string // that source unpacks, if any
	err     error
}

func (r *firmReader) Read(p []byte) (n int, err error) {
	if r.err == nil {
		n, r.err = r.source.Read(p)
		if r.err != nil && r.err != io.EOF && r.packing != "" {
			r.err = unpackingError(r.packing, r.err)
		}
	}
	return n, r.err
}

// A gzipReader unpacks member after member. Like gzip it passes over zeros behind them, as tapes and disk images leave.
type gzipReader struct {
	packed *bufio.Reader
	member *gzip.Reader
}

func (r *gzipReader) Read(p []byte) (int, error) {
	for {
		r.member.Multistream(false)
		switch n, err := r.member.Read(p); {
		case err != io.EOF:
			return n, err
		case n > 0:
			return n, nil
		}
		for startsWith(r.packed, "\x00") {
			_, _ = r.packed.Discard(1) // it is in the buffer
		}
		if err := r.member.Reset(r.packed); err != nil {
			return 0, err
		}
	}
}

// unpackingError puts the error of a decompressor into words.
func unpackingError(packing string, err error) error {
	_, isBadFlate := errors.AsType[flate.CorruptInputError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the %s data is cut short", packing)
	case errors.Is(err, gzip.ErrHeader), errors.Is(err, zstd.ErrMagicMismatch):
		return fmt.Errorf("the file starts as %s, but goes on with something else", packing)
	case errors.Is(err, gzip.ErrChecksum), isBadFlate:
		return fmt.Errorf("the %s data is damaged", packing)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return errors.New("the zstd data needs a window above 128 MiB, and so a --max-size that is as large; for 'zstd --long=31', give --max-size 2GiB")
	}
	return fmt.Errorf("the %s data is damaged, or cannot be read: %w", packing, err)
}
