// Package everywhere makes encoding/json, encoding/json/v2 and sigs.k8s.io/json call brisk, in a whole program and
// all its dependencies. The command brisk-everywhere adds the package to each program that it builds:
//
//	brisk-everywhere build ./...
//
// So a program imports it only to switch brisk on and off while it runs, to read what [Verify] has found, or to be
// built with go build -toolexec=brisk-everywhere. Without the command, the package does nothing.
//
// All types stay the standard ones. Calls made before this package is initialized run the standard code.
// The environment variable BRISK_EVERYWHERE says how a program starts:
//
//	off          as after SetActive(false)
//	verify       as after Verify(1)
//	verify:1000  as after Verify(1000)
package everywhere

import "sync/atomic"

var (
	installed bool // The program was built with the tool.
	active    atomic.Bool
)

// Active reports whether the redirected calls run on brisk. It is false in a program built without the tool.
func Active() bool { return active.Load() }

// SetActive switches between brisk and the standard code, which then runs directly. It is safe at any time
// and from any goroutine. A call that has begun goes on as it began, and a Decoder or Encoder of encoding/json keeps
// the engine that it was made with. In a program built without the tool, SetActive does nothing.
func SetActive(on bool) { active.Store(on && installed) }
