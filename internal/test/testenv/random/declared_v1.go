//go:build !(go1.27 && goexperiment.jsonv2) && !go1.28

package random

import "reflect"

// versionTypes have methods that only some versions of encoding/json call.
var versionTypes []reflect.Type
