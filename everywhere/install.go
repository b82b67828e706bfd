package everywhere

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// The command brisk-everywhere adds an init function to this package. It gives currentV1 and currentV2 to the
// standard packages, which ask them before each call, and then it calls start. The command also renames this
// package's own calls of the standard functions, so that they always run the standard code.

// protocol numbers what this package and the command expect of each other.
// The command reads it, and stops the build unless it has the same.
const protocol = 2

// Only the command refers to these, so they would look unused.
var _, _, _ = protocol, start, currentV1

// start begins the redirection, as BRISK_EVERYWHERE says.
func start() {
	const variable = "BRISK_EVERYWHERE"
	on, verifyEvery, ok := parseSetting(os.Getenv(variable))
	if !ok {
		fmt.Fprintf(os.Stderr, "brisk-everywhere: %s is %q, and not on, off, verify or verify:N, so brisk stays off\n", variable, os.Getenv(variable))
	}
	installed = true
	Verify(verifyEvery)
	SetActive(on)
}

// parseSetting reads the value of BRISK_EVERYWHERE. What it does not know means off: whoever sets the variable
// wants to roll back or to verify, and must not get brisk unchecked for a slip of the pen.
func parseSetting(setting string) (on bool, verifyEvery int, ok bool) {
	setting = strings.ToLower(strings.TrimSpace(setting))
	switch setting {
	case "", "on", "1", "true", "yes":
		return true, 0, true
	case "off", "0", "false", "no":
		return false, 0, true
	case "verify":
		return true, 1, true
	}
	count, isVerify := strings.CutPrefix(setting, "verify:")
	n, err := strconv.Atoi(count)
	if !isVerify || err != nil || n < 0 {
		return false, 0, false
	}
	return true, n, true
}

// current returns the functions that are to run a call, or nil for the standard code.
func current[F any](plain, verifying *F) *F {
	if !active.Load() {
		return nil
	}
	if trials.running.Load() > 0 {
		switch enclosingRun() {
		case standardRun:
			return nil
		case briskRun:
			return plain
		}
	}
	if trials.every.Load() > 0 {
		return verifying
	}
	return plain
}
