// Package trust holds the tests behind docs/safety.md: the library under stress, what its results and its
// pools keep alive, how it scales on awkward input, how it refuses what passes a limit, and what it costs to start.
//
//	go test ./internal/test/trust -run Kept -mb 100                 results of a larger document
//	go test ./internal/test/trust -run PoolsGive -mb 500            pools after a larger value
//	go test ./internal/test/trust -run Scaling -table -v            time and memory at 1 and 10 times the size
//	go test ./internal/test/trust -run '^$' -bench 'Import|First'   the costs of starting
package trust
