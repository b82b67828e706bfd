//go:build !unix

package replace

import "os"

func endingSignals() []os.Signal { return []os.Signal{os.Interrupt} }

func endBy(os.Signal) {
	const interrupted = 130
	os.Exit(interrupted)
}

func keepOwner(*os.File, os.FileInfo) error { return nil }

// keepAttributes has nothing to do: on Windows, swap keeps them.
func keepAttributes(*os.File, string) error { return nil }

// syncFolder has nothing to do, since only Unix lets a program sync a folder.
func syncFolder(string) error { return nil }
