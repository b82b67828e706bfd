package input

import (
	"bufio"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/briskjson/json/internal/fault"
)

// The packed formats that are read.
const (
	Gzip  = "gzip"
	Zstd  = "zstd"
	Bzip2 = "bzip2"
)

// packingOf returns the format that r starts with, which has no name if r is not packed. It waits for the bytes that
// a format's mark may have, but not once a value may have ended, since a pipe may pause there. It does not wait for
// the mark of tar, which comes late.
func packingOf(r *bufio.Reader) fault.Packing {
	const longestMark = 8
	for size := 2; size <= longestMark; size++ {
		if head, err := r.Peek(size); err != nil || strings.IndexByte("\n,]}/", head[size-1]) >= 0 {
			break
		}
	}
	head, _ := r.Peek(r.Buffered())
	packing, _ := fault.PackingOf(head)
	return packing
}

// unpack returns the bytes inside a packed file, or else those of the file itself, and notes the packing in form.
func unpack(file *bufio.Reader, form *Form, maxWindow int) (*bufio.Reader, error) {
	var unpacked io.Reader
	packing := packingOf(file)
	name := packing.Name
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
		return nil, fmt.Errorf("the file is packed with %s; pipe it in with '%s FILE'", name, packing.Command)
	}
	form.Packing = name
	inner := bufio.NewReader(&firmReader{source: unpacked, packing: name})
	if second := packingOf(inner); second.Name != "" {
		return nil, fmt.Errorf("inside its %s the file is packed with %s; unpack both, the second with '%s FILE'", name, second.Name, second.Command)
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
