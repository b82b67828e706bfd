// Package everywhere makes encoding/json itself call brisk, in the whole program, dependencies included.
// It takes an import, anywhere in the program, and a flag for the go command:
//
//	import _ "github.com/briskjson/json/everywhere"
//
//	go install github.com/briskjson/json/cmd/brisk-everywhere
//	go build -toolexec=brisk-everywhere ./...
//
// Marshal, MarshalIndent, Unmarshal, Valid, Compact, Indent, HTMLEscape and the methods of Decoder and Encoder
// then run on brisk, and all types stay the standard ones. Calls made before this package is initialized run the
// standard code. In a program built without the tool, the package does nothing.
//
// With BRISK_EVERYWHERE=off in its environment, a program starts as after SetActive(false).
package everywhere

import "sync/atomic"

var (
	installed bool // The program was built with the tool.
	active    atomic.Bool
)

// Active reports whether calls of encoding/json run on brisk. It is false in a program built without the tool.
func Active() bool { return active.Load() }

// SetActive switches between brisk and the standard code, which then runs directly. It is safe at any time
// and from any goroutine. A call that has begun goes on as it began, and a Decoder or Encoder keeps the engine
// that it was made with. In a program built without the tool, SetActive does nothing.
func SetActive(on bool) { active.Store(on && installed) }
