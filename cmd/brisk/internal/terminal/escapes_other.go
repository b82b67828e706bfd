//go:build !windows

package terminal

import "os"

// enableEscapes has nothing to do, since only the consoles of Windows need to be told.
func enableEscapes(*os.File) bool { return true }
