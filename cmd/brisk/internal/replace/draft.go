// Package replace gives a file a new text in one step, and keeps its owner, rights and attributes.
//
// Its errors do not name the file, which is left to the caller.
package replace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
)

// A Draft is a temporary file that takes the place of another in one step, or else is removed.
// It serves one file after another: Create, Write, perhaps Commit, and Discard.
type Draft struct {
	mutex    sync.Mutex // against the handler of signals
	file     *os.File
	target   string
	original os.FileInfo

	// accessErr says why the draft cannot have the original's access rights or attributes.
	// That matters only if the text turns out to change.
	accessErr error
}

// Create starts a draft beside the file that name leads to.
func (d *Draft) Create(name string) (err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.original, err = os.Stat(name)
	if err == nil {
		d.target, err = filepath.EvalSymlinks(name)
	}
	switch {
	case err != nil:
		return WithoutPath(err)
	case !d.original.Mode().IsRegular():
		return errors.New("-w replaces only regular files")
	}
	// A rename asks only the folder for permission.
	probe, err := os.OpenFile(d.target, os.O_WRONLY, 0)
	if err != nil {
		return fmt.Errorf("not replaced: %w", WithoutPath(err))
	}
	_ = probe.Close()
	d.file, err = os.CreateTemp(filepath.Dir(d.target), ".brisk-*.tmp")
	if err != nil {
		return fmt.Errorf("cannot create a file in its folder: %w", WithoutPath(err))
	}
	// The owner comes first, so that the rights of the original's group never go to another.
	d.accessErr = keepOwner(d.file, d.original)
	if d.accessErr == nil {
		d.accessErr = keepAttributes(d.file, d.target)
	}
	return nil
}

// Write appends to the new text.
func (d *Draft) Write(p []byte) (int, error) {
	n, err := d.file.Write(p)
	return n, WithoutPath(err)
}

// WithoutPath drops the operation and the names from an error of package os.
func WithoutPath(err error) error { return cmp.Or(errors.Unwrap(err), err) }

// Commit puts the draft in the original's place. The mode is set last, since writing clears the set-ID bits.
func (d *Draft) Commit() error { return d.commitBy(swap) }

// A lostError says that a swap has failed after the original lost its name.
type lostError struct{ error }

func (d *Draft) commitBy(swap func(draft, target string) error) error {
	if d.accessErr != nil {
		return fmt.Errorf("not replaced: %w", d.accessErr)
	}
	err := cmp.Or(d.file.Chmod(d.original.Mode()), d.file.Sync(), d.file.Close(), d.checkUnchanged())
	if err != nil {
		return fmt.Errorf("not replaced: %w", WithoutPath(err))
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	name := d.file.Name()
	err = swap(name, d.target)
	if _, isLost := errors.AsType[lostError](err); isLost {
		d.file = nil // It may be the only copy that is left, so it must not be removed.
		return fmt.Errorf("it is gone, and its new text cannot take its name (%w); that text is in %s", err, name)
	} else if err != nil {
		return fmt.Errorf("not replaced: %w", WithoutPath(err))
	}
	d.file = nil
	return nil
}

// Sync makes a Commit durable.
func (d *Draft) Sync() error { return WithoutPath(syncFolder(filepath.Dir(d.target))) }

// checkUnchanged keeps what another program has written meanwhile, as to a log.
func (d *Draft) checkUnchanged() error {
	now, err := os.Stat(d.target)
	if err == nil && (now.Size() != d.original.Size() || !now.ModTime().Equal(d.original.ModTime())) {
		return errors.New("it changed while it was read")
	}
	return err
}

// Discard removes the draft, unless it has been committed.
func (d *Draft) Discard() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.remove()
	d.file = nil
}

func (d *Draft) remove() {
	if d.file != nil {
		_ = d.file.Close()
		_ = os.Remove(d.file.Name())
	}
}

// DiscardOnSignal makes a signal that ends the process remove the draft first.
func (d *Draft) DiscardOnSignal() {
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
