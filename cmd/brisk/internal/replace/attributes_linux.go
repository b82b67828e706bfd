package replace

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"syscall"
)

// keepAttributes gives f exactly the extended attributes of the file named original. The ACL is one of them.
func keepAttributes(f *os.File, original string) error {
	wanted, err := readAttributes(original)
	if err != nil {
		return err
	}
	inherited, err := readAttributes(f.Name())
	if err != nil {
		return err
	}
	// The folder's default ACL may name users whom the original keeps out.
	for name := range inherited {
		if _, isWanted := wanted[name]; !isWanted {
			if err := syscall.Removexattr(f.Name(), name); err != nil {
				return fmt.Errorf("it would gain the attribute %s: %w", name, err)
			}
		}
	}
	// Setting a "user." attribute needs write permission, which the "system." ACL may take away, so that comes later.
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(wanted))) {
		if value, ok := inherited[name]; ok && value == wanted[name] { // as a security label that we may not set
			continue
		}
		if err := syscall.Setxattr(f.Name(), name, []byte(wanted[name]), 0); err != nil {
			return fmt.Errorf("its attribute %s cannot be kept: %w", name, err)
		}
	}
	return nil
}

// readAttributes returns a file's extended attributes, but for those that the system binds to its content.
func readAttributes(file string) (map[string]string, error) {
	const largest = 64 << 10 // Linux's limit for a value, and for the list of names
	buffer := make([]byte, largest)
	n, err := syscall.Listxattr(file, buffer)
	if errors.Is(err, errors.ErrUnsupported) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("its attributes cannot be listed: %w", err)
	}
	attributes := map[string]string{}
	for name := range strings.SplitSeq(string(buffer[:n]), "\x00") {
		if name == "" || name == "security.ima" || name == "security.evm" || name == "security.capability" {
			continue
		}
		n, err = syscall.Getxattr(file, name, buffer)
		if err != nil {
			return nil, fmt.Errorf("its attribute %s cannot be read: %w", name, err)
		}
		attributes[name] = string(buffer[:n])
	}
	return attributes, nil
}
