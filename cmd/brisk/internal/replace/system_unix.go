//go:build unix

package replace

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
)

func endingSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} }

// endBy lets the signal do what it would have done, so that a shell's loop stops too.
func endBy(received os.Signal) {
	signal.Reset(received)
	_ = syscall.Kill(os.Getpid(), received.(syscall.Signal))
}

// keepOwner gives f the group and the owner of original, as far as we may. It fails if f keeps
// another group, to which the original's mode would give more than everyone has.
func keepOwner(f *os.File, original os.FileInfo) error {
	stat, ok := original.Sys().(*syscall.Stat_t)
	if !ok {
		return nil
	}
	groupErr := f.Chown(-1, int(stat.Gid))
	_ = f.Chown(int(stat.Uid), -1) // only root may, and we could read and write the original anyway
	if mode := original.Mode(); groupErr == nil || mode>>3&^mode&0o7 == 0 {
		return nil
	}
	// Some file systems refuse every Chown, but give all files the same group.
	if info, err := f.Stat(); err == nil && info.Sys().(*syscall.Stat_t).Gid == stat.Gid {
		return nil
	}
	return errors.New("its group cannot be kept, and another would get its rights")
}

// syncFolder makes a rename in a folder durable, unless the file system has no means to.
func syncFolder(name string) error {
	folder, err := os.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }() // nothing was written through it
	if err := folder.Sync(); !errors.Is(err, syscall.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}
