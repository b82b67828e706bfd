package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
)

// A draft is a temporary file that takes the place of another in one step, or else is removed.
type draft struct {
	mutex    sync.Mutex // against the handler of signals
	file     *os.File
	target   string
	original os.FileInfo

	// accessErr says why the draft cannot have the original's access rights or attributes.
	// That matters only if the text turns out to change.
	accessErr error
}

// create starts a draft beside the file that name leads to.
func (d *draft) create(name string) (err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.original, err = os.Stat(name); err == nil {
		d.target, err = filepath.EvalSymlinks(name)
	}
	switch {
	case err != nil:
		return withoutPath(err)
	case !d.original.Mode().IsRegular():
		return errors.New("-w replaces only regular files")
	}
	// A rename asks only the folder for permission.
	probe, err := os.OpenFile(d.target, os.O_WRONLY, 0)
	if err != nil {
		return fmt.Errorf("not replaced: %w", withoutPath(err))
	}
	_ = probe.Close()
	if d.file, err = os.CreateTemp(filepath.Dir(d.target), ".brisk-*.tmp"); err != nil {
		return fmt.Errorf("cannot create a file in its folder: %w", withoutPath(err))
	}
	// The owner comes first, so that the rights of the original's group never go to another.
	if d.accessErr = keepOwner(d.file, d.original); d.accessErr == nil {
		d.accessErr = keepAttributes(d.file, d.target)
	}
	return nil
}

// commit puts the draft in the original's place. The mode is set last, since writing clears the set-ID bits.
func (d *draft) commit() error {
	if d.accessErr != nil {
		return d.accessErr
	}
	for _, step := range []func() error{
		func() error { return d.file.Chmod(d.original.Mode()) }, d.file.Sync, d.file.Close, d.checkUnchanged,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	err := replaceFile(d.file.Name(), d.target)
	if err == nil {
		d.file = nil
	}
	return err
}

// checkUnchanged keeps what another program has written meanwhile, as to a log.
func (d *draft) checkUnchanged() error {
	now, err := os.Stat(d.target)
	if err == nil && (now.Size() != d.original.Size() || !now.ModTime().Equal(d.original.ModTime())) {
		return errors.New("it changed while it was read")
	}
	return err
}

func (d *draft) discard() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.remove()
	d.file = nil
}

func (d *draft) remove() {
	if d.file != nil {
		_ = d.file.Close()
		_ = os.Remove(d.file.Name())
	}
}

func (d *draft) discardOnSignal() {
	signals := make(chan os.Signal, 1)
	for _, s := range endingSignals() {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		received := <-signals
		d.mutex.Lock() // never unlocked, since the process ends
		// Closing would make a write fail and be reported, but Windows removes no open file.
		if d.file != nil && os.Remove(d.file.Name()) != nil {
			d.remove()
		}
		endBy(received)
	}()
}
