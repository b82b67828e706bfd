package main

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const accessACL, defaultACL = "system.posix_acl_access", "system.posix_acl_default"

// privateACL is in the form of Linux's attribute. It lets the owner and user 1234 in, and keeps the group out.
func privateACL() string {
	type entry struct {
		tag, rights uint16
		id          uint32
	}
	const owner, user, group, mask, others, noID = 1, 2, 4, 0x10, 0x20, 1<<32 - 1
	acl, _ := binary.Append([]byte{2, 0, 0, 0}, binary.LittleEndian,
		[]entry{{owner, 6, noID}, {user, 6, 1234}, {group, 0, noID}, {mask, 6, noID}, {others, 0, noID}})
	return string(acl)
}

func (f folder) setAttribute(file, name, value string) {
	f.Helper()
	if err := syscall.Setxattr(f.path(file), name, []byte(value), 0); err != nil {
		f.Skipf("this file system takes no %s: %v", name, err)
	}
}

func (f folder) attribute(file, name string) (string, error) {
	value := make([]byte, 256)
	n, err := syscall.Getxattr(f.path(file), name, value)
	return string(value[:max(n, 0)]), err
}

func TestWriteKeepsACLAndAttributes(t *testing.T) {
	f := newFolder(t, "x", "[ 1 ]")
	attributes := map[string]string{accessACL: privateACL(), "user.origin": "a\x00b", "user.empty": ""}
	for name, value := range attributes {
		f.setAttribute("x", name, value)
	}
	f.expect(use{"fmt -cw x", "", "", 0, ""})
	for name, want := range attributes {
		if got, err := f.attribute("x", name); got != want || err != nil || f.read("x") != "[1]\n" {
			t.Errorf("%s is %q, %v, want %q; the text is %q", name, got, err, want, f.read("x"))
		}
	}
}

func TestWriteTakesNoACLFromTheFolder(t *testing.T) {
	f := newFolder(t, "x", "[ 1 ]")
	f.setAttribute(".", defaultACL, privateACL())
	f.expect(use{"fmt -cw x", "", "", 0, ""})
	if got, err := f.attribute("x", accessACL); !errors.Is(err, syscall.ENODATA) {
		t.Errorf("the file has gained the ACL %q, %v", got, err)
	}
}

func TestWriteRefusesWhatItCannotKeep(t *testing.T) {
	const user, otherGroup = 1234, 4321
	f := newFolder(t, "group", "[ 1 ]", "label", "[ 1 ]", "tidy", "[1]\n", "public", "[ 1 ]")
	for name, group := range map[string]int{".": user, "group": otherGroup, "label": user, "tidy": otherGroup, "public": otherGroup} {
		if err := os.Chown(f.path(name), user, group); err != nil {
			t.Skip("only root can make such files:", err)
		}
	}
	f.setAttribute("label", "security.test", "only root may set this")
	f.must(errors.Join(os.Chmod(f.path("group"), 0o640), os.Chmod(f.path("tidy"), 0o640)))
	f.must(errors.Join(os.Chmod(filepath.Dir(f.dir), 0o755), os.Chmod(filepath.Dir(program), 0o755)))
	cmd := f.command("fmt -cw group label tidy public")
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: user, Gid: user}}
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Skip("the command cannot run as another user:", err)
	}
	if strings.Count(string(out), "not replaced") != 2 || f.read("group")+f.read("label")+f.read("public") != "[ 1 ][ 1 ][1]\n" {
		t.Errorf("got %v and %s", err, out)
	}
}
