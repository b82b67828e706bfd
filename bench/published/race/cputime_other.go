//go:build !unix

package race

import "time"

var started = time.Now()

// cpuTime is the time that has passed, since these systems count CPU time too coarsely for one turn.
func cpuTime() time.Duration { return time.Since(started) }
