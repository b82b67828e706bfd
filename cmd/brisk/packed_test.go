package main

import (
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

// eventsInBzip2 is what bzip2 makes of events. Go has no writer for that format.
const eventsInBzip2 = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x7b\xba\x5a\x48\x00\x00\x27\x5b\xf4\x80\x10\x10\x05\x72\x10\x00\x1e\x36\xa3\x9e" +
	"\x0a\x40\x00\x00\x40\x80\x20\x08\x00\x40\x00\x20\x00\x48\x4a\xa1\xa6\x80\x19\xa8\x0d\x1b\x48\x02\x55\x3d\x46\x41\xa0\x00" +
	"\x64\x7a\x43\x48\x99\x39\x04\x21\x01\xcd\x4b\xe2\x13\xcc\xad\xc4\x7b\xd3\x35\x65\x46\x95\x81\x47\x8a\xc2\x52\x35\x62\x92" +
	"\x1d\xb9\xcb\x44\x10\xea\xa2\x38\x8c\x51\x05\x32\x14\xa2\x3e\x7b\x29\x37\x6f\xc5\xdc\x91\x4e\x14\x24\x1e\xee\x96\x92\x00"

func (f folder) inZstd(text string) string {
	w, err := zstd.NewWriter(nil)
	f.must(err)
	return string(w.EncodeAll([]byte(text), nil))
}

func TestEveryVerbReadsEveryFormAlike(t *testing.T) {
	f := newFolder(t)
	forms := savedForms(events)
	forms["zstd"], forms["frames"], forms["bzip2"] = f.inZstd(events), f.inZstd(events[:9])+f.inZstd(events[9:]), eventsInBzip2
	forms["sequence"] = strings.ReplaceAll(events, `{"id"`, "\x1e"+`{"id"`)
	for _, args := range []string{"get .id --where @.id>1", "table .id,.user.name", "set .id 0", "delete .user", "check --lines --strict"} {
		want := strings.Fields(f.run(args, events).stdout) // The editing verbs keep the line ends.
		for name, stdin := range forms {
			if got := f.run(args, stdin); got.status != 0 || got.stderr != "" || strings.Join(strings.Fields(got.stdout), " ") != strings.Join(want, " ") {
				t.Errorf("brisk %s on %s: %+v", args, name, got)
			}
		}
	}
}

func TestPackedFilesThatCannotBeReadAreNamed(t *testing.T) {
	f := newFolder(t)
	packed := f.inZstd(events)
	for stdin, cause := range map[string]string{
		packed[:len(packed)-6]: "zstd data is cut short",
		eventsInBzip2[:40]:     "bzip2 data is cut short",
		gzipped(packed):        "inside its gzip the file is packed with zstd",
		"\xfd7zXZ\x00":         "xz -dc",
		"PK\x03\x04":           "unzip -p",
	} {
		f.expect(use{"check", stdin, "", 1, cause})
	}
}

func TestSequence(t *testing.T) {
	newFolder(t).expect(
		use{"get .a --skip-bad", "\x1e{\"a\":\n1}\n\x1e{\"a\":\x1e{\"a\":3}\n", "1\n3\n", 0, "skipped 1"},
		use{"get .", "\x1e1\n\x1e23", "1\n", 1, "ends before"},
		use{"get .", "\x1e1\n\x1etrue", "1\n", 1, "ends before"},
		use{"get . --skip-bad", "\x1enull\n\x1efalse", "null\n", 0, "skipped 1"},
	)
}

func TestWriteKeepsZstdAndSequences(t *testing.T) {
	f := newFolder(t)
	r, err := zstd.NewReader(nil)
	f.must(err)
	defer r.Close()
	for args, want := range map[string]string{"fmt -c": "\x1e[1]\n", "set .0 2": "\x1e[ 2 ]\n"} {
		f.write("x", f.inZstd("\x1e[ 1 ]\n"))
		f.expect(use{args + " -w x", "", "", 0, ""})
		if got, err := r.DecodeAll([]byte(f.read("x")), nil); string(got) != want || err != nil {
			t.Errorf("brisk %s -w leaves %q, %v", args, got, err)
		}
	}
}

func TestZstdFrames(t *testing.T) {
	f := newFolder(t)
	for first := byte(0x50); first <= 0x5F; first++ {
		f.expect(use{"get .", string([]byte{first}) + "*M\x18\x01\x00\x00\x00x" + f.inZstd("1\n"), "1\n", 0, ""})
	}
	const windowOf256MiB = "\x28\xb5\x2f\xfd\x00\x90\x11\x00\x001\n"
	f.expect(use{"get .", windowOf256MiB, "", 1, "give --max-size"}, use{"get . --max-size 256M", windowOf256MiB, "1\n", 0, ""})
}
