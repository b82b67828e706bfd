package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"unsafe"
)

// onTerminal returns what a run shows on a pseudo-terminal.
func (f folder) onTerminal(args, stdin string, env ...string) string {
	control, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		f.Skip(err)
	}
	defer func() { _ = control.Close() }()
	var number uint32
	for _, request := range []uintptr{syscall.TIOCSPTLCK, syscall.TIOCGPTN} {
		if _, _, errno := syscall.Syscall(syscall.SYS_IOCTL, control.Fd(), request, uintptr(unsafe.Pointer(&number))); errno != 0 {
			f.Skip(errno)
		}
	}
	screen, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	f.must(err)
	cmd := f.command(args)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Env = strings.NewReader(stdin), screen, screen, append([]string{"TERM=xterm"}, env...)
	f.must(cmd.Start())
	f.must(screen.Close())
	shown, _ := io.ReadAll(control) // it ends with an error when the command does
	_ = cmd.Wait()
	return strings.ReplaceAll(string(shown), "\r\n", "\n")
}

func TestTerminalGetsColorAndNoControlCharacters(t *testing.T) {
	f := newFolder(t)
	const record = "{\"a\":\"\\u001b[2J\\n\u009b\"}"
	for _, c := range [][2]string{
		{f.onTerminal("fmt -c", `{"a":"b"}`), "{\x1b[1;34m\"a\"\x1b[0m:\x1b[32m\"b\"\x1b[0m}\n"},
		{f.onTerminal("fmt -c", record, "NO_COLOR=1"), `{"a":"\u001b[2J\n\u009b"}` + "\n"},
		{f.onTerminal("fmt -c", "[1]", "TERM=dumb"), "[1]\n"},
		{f.onTerminal("get -r .a", record), "\\u001b[2J\n\\u009b\n"},
		{f.run("get -r .a", record).stdout, "\x1b[2J\n\u009b\n"},
		{f.onTerminal("check", "1 2"), "brisk: <stdin>: 2 valid records\n"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
